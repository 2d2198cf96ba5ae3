import { Readable } from 'node:stream'
import { MORE, TYPO, type Site } from '../../conformance/site.js'

export const RULES = { posts: { url: '/blog/[locale]/[slug]' }, products: { url: '/shop/[slug]' } }

/** Content whose sitemap depends on editors' choices, and on dates that the documents do not hold. */
export async function fillSite(site: Site): Promise<{ hiddenPost: string }> {
  const { host } = site
  const edited = await site.add('posts', 'tulips', { sitemap: { priority: 0.9 } })
  const german = { title: 'Tulpen', slug: 'tulpen', body: 'Im Herbst.', sitemap: { listing: 'exclude' } }
  await host.update('posts', edited, german, { locale: 'de' })
  const hiddenPost = await site.add('posts', 'hidden', { sitemap: { listing: 'exclude' } })
  const corrected = await site.add('products', 'bulb', { sitemap: { changefreq: 'daily' } })
  await site.add('products', 'sample', { sitemap: { listing: 'exclude' } })
  await host.sitemaps.sync()
  await host.update('posts', edited, { body: MORE })
  await host.update('products', corrected, { description: TYPO })
  return { hiddenPost }
}

export async function listedPages(site: Site): Promise<object> {
  return Object.fromEntries((await site.crawl()).pages)
}

/** What a file of JSON would give back. */
export async function throughFile<T>(items: AsyncIterable<T>): Promise<T[]> {
  return JSON.parse(JSON.stringify(await Readable.from(items).toArray()))
}
