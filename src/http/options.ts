import { z } from 'zod'
import { webUrl } from '../options/values.js'

/** Spread into the top-level options. None of them changes what the ledger holds. */
export const servingOptions = {
  cacheControl: z.string().default('public, max-age=0, must-revalidate'),
  formats: z.array(z.enum(['text', 'rss', 'atom', 'ror', 'html', 'xhtml', 'robots'])).default([]),
  externalSitemaps: z.array(webUrl).default([]),
}
