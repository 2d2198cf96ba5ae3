'use client'

export { SitemapBulkActions, SitemapField } from './lazy.js'
