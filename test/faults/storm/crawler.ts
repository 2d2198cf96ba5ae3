import { once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'
import { SaxesParser } from 'saxes'
import type { Instance } from '../process/instance.js'
import type { Cluster } from './cluster.js'
import type { Random } from './random.js'

export interface Listed {
  url: string
  lastmod?: string
  image?: string
  alternates?: string
}

/** One version of one file, as a crawler got it with a 200. */
export interface Download {
  name: string
  etag: string
  xml: string
}

/** What all the crawlers saw. */
export interface CrawlLog {
  /** Each different one, once. */
  downloads: Download[]
  /** How many of each status, with `cut` for an answer that never ended. */
  answers: Record<string, number>
  /** URLs that two files held at the same time. */
  inTwoFiles: string[]
  /** The numbers of products that complete crawls have found. */
  productCounts: number[]
}

/** So that a paused instance does not hold every crawler. */
const GIVE_UP_MS = 6000

const FIELDS: Record<string, keyof Listed> = { loc: 'url', lastmod: 'lastmod', 'image:loc': 'image' }

/** The entries of a sitemap or an index. It throws where the XML is not well-formed. */
export function readListed(xml: string): Listed[] {
  const parser = new SaxesParser({ xmlns: true })
  const listed: Listed[] = []
  let text = ''
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'url' || name === 'sitemap') listed.push({ url: '', alternates: '' })
    if (name === 'xhtml:link') listed.at(-1)!.alternates += ` ${attributes.href!.value}`
  })
  parser.on('text', (found) => (text = found))
  parser.on('closetag', ({ name }) => FIELDS[name] && (listed.at(-1)![FIELDS[name]] = text))
  parser.write(xml).close()
  return listed
}

const urlsOf = ({ xml }: Download): string[] => [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => url!)

/** Nothing for an answer that never ended. `fetch` would say the same of a whole one that cannot be unpacked. */
async function receive(url: string): Promise<{ response: IncomingMessage; bytes: Buffer } | undefined> {
  try {
    const request = get(url, {
      headers: { 'accept-encoding': 'gzip' },
      signal: AbortSignal.timeout(GIVE_UP_MS),
    })
    const [response] = await once(
      request.on('error', () => {}),
      'response',
    )
    return { response, bytes: await buffer(response) }
  } catch {
    return undefined
  }
}

export class Crawlers {
  readonly log: CrawlLog = { downloads: [], answers: {}, inTwoFiles: [], productCounts: [] }
  private readonly known = new Set<string>()

  private async download(instance: Instance, name: string): Promise<Download | undefined> {
    const count = (answer: string): undefined =>
      void (this.log.answers[answer] = (this.log.answers[answer] ?? 0) + 1)
    const received = await receive(`${instance.origin}/api/sitemaps/${name}`)
    if (!received) return count('cut')
    const { statusCode, headers } = received.response
    count(statusCode === 503 && !headers['retry-after'] ? 'bare 503' : String(statusCode))
    if (statusCode !== 200) return undefined
    try {
      const plain = headers['content-encoding'] === 'gzip' ? gunzipSync(received.bytes) : received.bytes
      const download = { name, etag: headers.etag ?? '', xml: plain.toString() }
      const key = Object.values(download).join('\n')
      if (!this.known.has(key)) this.log.downloads.push(download)
      this.known.add(key)
      return download
    } catch {
      return count('broken gzip')
    }
  }

  /** Every file of the index, or nothing if one of them could not be had. */
  async crawl(choose: () => Instance | Promise<Instance>): Promise<Download[] | undefined> {
    const get = async (name: string): Promise<Download | undefined> => this.download(await choose(), name)
    const isCurrent = async ({ name, etag }: Download): Promise<boolean> => (await get(name))?.etag === etag
    const index = await get('sitemap.xml')
    if (!index) return undefined
    const files: Download[] = []
    const holders = new Map<string, Download>()
    for (const address of urlsOf(index)) {
      const file = await get(address.split('/').at(-1)!)
      if (!file) return undefined
      files.push(file)
      for (const url of urlsOf(file)) {
        const earlier = holders.get(url)
        // A page may move between two requests, or there and back, but then a file has changed.
        if (earlier && (await isCurrent(earlier)) && (await isCurrent(file))) this.log.inTwoFiles.push(url)
        holders.set(url, file)
      }
    }
    const products = [...holders.keys()].filter((url) => url.includes('/shop/')).length
    if (!this.log.productCounts.includes(products)) this.log.productCounts.push(products)
    return files
  }

  async run(cluster: Cluster, random: Random, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.crawl(() => cluster.any(random))
      await sleep(random.below(400))
    }
  }
}
