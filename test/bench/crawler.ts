import assert from 'node:assert/strict'
import { askOk, type Asking, type Reply } from './client.js'
import type { Site } from './site.js'

export interface Crawl {
  ms: number
  bytes: number
  /** The ETag of each file, the index first. */
  etags: Map<string, string | undefined>
}

export function occurrences(body: Buffer, text: string): number {
  let count = 0
  for (let at = body.indexOf(text); at >= 0; at = body.indexOf(text, at + text.length)) count++
  return count
}

/** The URLs of a file, which must be whole. */
export function countUrls(reply: Reply): number {
  const body = reply.body()
  assert.match(body.subarray(-30).toString(), /<\/urlset>\s*$/, 'A file was cut short.')
  return occurrences(body, '<loc>')
}

/** The paths of the files that list pages. A small Webtools site has no index, only that one file. */
export async function readIndex(
  site: Site,
  asking?: Asking,
): Promise<{ reply: Reply; files: string[]; isIndex: boolean }> {
  const { origin } = await site.server()
  const reply = await askOk(origin + site.contender.index, asking)
  const text = reply.body().toString()
  if (!text.includes('<sitemapindex')) return { reply, files: [site.contender.index], isIndex: false }
  const files = [...text.matchAll(/<loc>https?:\/\/[^/]+([^<]+)/g)].map(([, file]) => file!)
  return { reply, files: files.filter((file) => !file.includes('sitemap-news')), isIndex: true }
}

/** Fetches the index and then each file in turn, and checks that no page is missing. */
export async function crawl(
  site: Site,
  asking?: Asking,
  visit?: (file: string, reply: Reply) => void,
): Promise<Crawl> {
  const { origin } = await site.server()
  const index = await readIndex(site, asking)
  const total: Crawl = { ms: 0, bytes: 0, etags: new Map() }
  const add = (file: string, { ms, bytes, headers }: Reply): void => {
    total.ms += ms
    total.bytes += bytes
    total.etags.set(file, headers.etag)
  }
  if (index.isIndex) add(site.contender.index, index.reply)
  let urls = 0
  for (const file of index.files) {
    const reply = index.isIndex ? await askOk(origin + file, asking) : index.reply
    add(file, reply)
    urls += countUrls(reply)
    visit?.(file, reply)
  }
  assert.equal(urls, site.urls, `The crawl found ${urls} URLs of ${site.urls}.`)
  return total
}
