import { filesAddress, type SitemapsSource } from './source.js'

/** Dates are ISO strings, and null where they are not known. */
export interface PageLastmod {
  /** As the sitemap spells it. */
  url: string
  /** The last significant change: `dateModified` in JSON-LD. */
  lastmod: string | null
  /** The first publication: `datePublished` in JSON-LD. */
  published: string | null
}

export interface LastmodOptions extends SitemapsSource {
  /** Passed to `fetch`: headers, a signal, or a framework's cache settings. */
  init?: RequestInit
  fetch?: typeof fetch
}

const TIMEOUT_MS = 10_000

/**
 * The dates that the sitemap gives a page, by its address or path. Null where the page is not listed.
 *
 * @throws where the CMS cannot say, so that a cache does not keep the page without its dates
 * @example const dates = await lastmod('/blog/hello', { cmsUrl: 'https://cms.example.com' })
 */
export async function lastmod(page: string | URL, options: LastmodOptions): Promise<PageLastmod | null> {
  const address = `${filesAddress(options)}/lastmod?url=${encodeURIComponent(String(page))}`
  const response = await (options.fetch ?? fetch)(address, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...options.init,
  })
  const body = await response.text()
  // Any other 404 means that the address of the CMS is wrong.
  if (response.status === 404 && body.includes('"listed":false')) return null
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`)
  return JSON.parse(body) as PageLastmod
}
