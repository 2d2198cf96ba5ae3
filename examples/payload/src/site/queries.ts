import config from '@payload-config'
import { getSitemaps } from 'headless-sitemaps/payload'
import { notFound } from 'next/navigation'
import { getPayload, type Where } from 'payload'
import { cache } from 'react'
import type { Contact, Page, Post } from '@/payload-types'
import { LOCALES, type Locale } from './settings'

const asVisitor = (locale: Locale) => ({ locale, overrideAccess: false, depth: 1 })

export function localeOf(code: string): Locale {
  return LOCALES.find((locale) => locale === code) ?? notFound()
}

export async function childPages(locale: Locale, parent: Page | undefined, slug?: string): Promise<Page[]> {
  const payload = await getPayload({ config })
  const where: Where = {
    parent: parent ? { equals: parent.id } : { exists: false },
    slug: slug === undefined ? { exists: true } : { equals: slug },
  }
  return (
    await payload.find({ collection: 'pages', where, sort: 'createdAt', limit: 50, ...asVisitor(locale) })
  ).docs
}

/** Walks down the slugs of a path, as `[...parent.slug]` walks up. */
export const findPage = cache(async (locale: Locale, path: string): Promise<Page> => {
  let page: Page | undefined
  for (const slug of (path || 'home').split('/'))
    page = (await childPages(locale, page, decodeURIComponent(slug)))[0] ?? notFound()
  return page ?? notFound()
})

export async function findPosts(locale: Locale, limit: number, slug?: string): Promise<Post[]> {
  const payload = await getPayload({ config })
  const where: Where = { slug: slug === undefined ? { exists: true } : { equals: decodeURIComponent(slug) } }
  return (await payload.find({ collection: 'posts', where, limit, ...asVisitor(locale) })).docs
}

export const findPost = cache(
  async (locale: Locale, slug: string): Promise<Post> => (await findPosts(locale, 1, slug))[0] ?? notFound(),
)

export const findContact = cache(async (locale: Locale): Promise<Contact> => {
  const payload = await getPayload({ config })
  return payload.findGlobal({ slug: 'contact', ...asVisitor(locale) })
})

/** The date in the sitemap, so that the page can show the same one. */
export async function lastmodOf(post: Post, locale: Locale): Promise<string | null> {
  const sitemaps = getSitemaps(await getPayload({ config }))
  return (await sitemaps.explain({ collection: 'posts', id: post.id, locale })).lastmod
}
