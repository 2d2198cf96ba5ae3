import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { ask, askOk } from '../client.js'
import { countUrls, crawl, occurrences, readIndex, type Crawl } from '../crawler.js'
import type { Site } from '../site.js'
import { everyone, median, medianOf, settled, timed, type Figures, type Measure } from './measure.js'

const SLOW_CLIENTS = 20
const SLOW_BYTES_PER_SECOND = 2_000_000
const LEAST_FILES_PER_CLIENT = 3
const IDLE_SECONDS = 30
/** A peer that takes longer than this for one crawl is not asked again. */
const PATIENCE_MS = 3000

async function medianCrawl(site: Site, rounds: number, encoding: string): Promise<Crawl> {
  const crawls: Crawl[] = []
  do crawls.push(await crawl(site, { headers: { 'accept-encoding': encoding } }))
  while (crawls.length < 2 * rounds + 1 && crawls.at(-1)!.ms < PATIENCE_MS)
  return { ...crawls[0]!, ms: median(crawls.map(({ ms }) => ms)) }
}

/** Asks for every file again with its ETag, and gives those that were sent. */
export async function recrawl(site: Site, { etags }: Crawl): Promise<{ ms: number; sent: string[] }> {
  const { origin } = await site.server()
  const result = { ms: 0, sent: [] as string[] }
  for (const [file, etag] of etags) {
    const { status, ms } = await ask(origin + file, { headers: etag ? { 'if-none-match': etag } : {} })
    assert.ok(status === 200 || status === 304, `${file} answered ${status}.`)
    result.ms += ms
    if (status === 200) result.sent.push(file)
  }
  return result
}

export const cold: Measure = {
  takes: everyone,
  async run(site, rounds) {
    await settled(site)
    const crawls: number[] = []
    const reads: number[] = []
    do {
      const server = await site.restart()
      crawls.push((await crawl(site)).ms)
      if (site.isOurs)
        reads.push(await timed(async () => assert.equal(await server.call('readRows'), site.urls)))
    } while (crawls.length < rounds && crawls.at(-1)! < PATIENCE_MS)
    return { coldMs: median(crawls), ...(site.isOurs && { bareRowsMs: median(reads) }) }
  },
}

export const warm: Measure = {
  takes: everyone,
  async run(site, rounds) {
    const server = await settled(site)
    const first = await crawl(site)
    const plain = await medianCrawl(site, rounds, 'identity')
    const gzip = await medianCrawl(site, rounds, 'gzip')
    const figures = {
      warmMs: plain.ms,
      warmBytes: plain.bytes,
      warmGzipMs: gzip.ms,
      warmGzipBytes: gzip.bytes,
    }
    if (!site.isOurs && ![...first.etags.values()].some(Boolean))
      return { ...figures, files: first.etags.size, unchangedSent: first.etags.size }

    if (site.isOurs) await server.call('queries')
    const { ms, sent } = await recrawl(site, first)
    const { entries = 0, documents = 0 } = site.isOurs ? await server.call('queries') : {}
    return {
      ...figures,
      files: first.etags.size,
      unchangedMs: ms,
      unchangedSent: sent.length,
      unchangedReads: entries + documents,
    }
  },
}

/** From a fresh process, slow clients that between them fetch every file. */
export const memory: Measure = {
  async run(site) {
    await settled(site)
    const server = await site.restart()
    await settled(site)
    await sleep(1000)
    const idleMb = server.memoryMb().now
    server.forgetPeak()
    const { files } = await readIndex(site)
    const counts = new Map<string, number>()
    const each = Math.max(LEAST_FILES_PER_CLIENT, Math.ceil(files.length / SLOW_CLIENTS))
    const client = async (_: unknown, number: number): Promise<void> => {
      for (let turn = 0; turn < each; turn++) {
        const file = files[(number * each + turn) % files.length]!
        counts.set(
          file,
          countUrls(await askOk(server.origin + file, { bytesPerSecond: SLOW_BYTES_PER_SECOND })),
        )
      }
    }
    await Promise.all(Array.from({ length: SLOW_CLIENTS }, client))
    assert.equal(
      [...counts.values()].reduce((sum, count) => sum + count),
      site.urls,
    )
    return { idleMb, peakMb: server.memoryMb().peak }
  },
}

/** Each file with what it has one of for every page. */
const FORMAT_FILES = {
  'sitemap.xml': '<sitemap>',
  'sitemap-news.xml': '<urlset',
  'sitemap.txt': 'https://',
  'sitemap.rss': '<item>',
  'sitemap.atom': '<entry>',
  'sitemap.ror': '<item>',
  'sitemap.html': '<li>',
  'sitemap.xhtml': '<li>',
  'robots.txt': 'Sitemap:',
}

export const formats: Measure = {
  async run(site, rounds) {
    const { origin, call } = await settled(site)
    const figures: Figures = {}
    const { slug } = site.post(0, 'de')
    const files = { ...FORMAT_FILES, [`lastmod?url=/de/blog/${slug}`]: '"lastmod"' }
    await call('queries')
    for (const [file, mark] of Object.entries(files)) {
      const fetchFile = async (): Promise<number> => {
        const reply = await askOk(`${origin}/api/sitemaps/${file}`)
        assert.ok(occurrences(reply.body(), mark) > 0, `${file} lists nothing.`)
        return reply.ms
      }
      const name = file.split('?')[0]
      figures[`${name}, first Ms`] = await fetchFile()
      figures[`${name}, again Ms`] = await medianOf(rounds, fetchFile)
    }
    assert.equal((await call('queries')).documents, undefined, 'A format read a document.')
    return figures
  },
}

export const idle: Measure = {
  async run(site) {
    const server = await settled(site)
    await sleep(1000)
    await server.call('queries')
    const cpu = server.cpuMs()
    await sleep(IDLE_SECONDS * 1000)
    const idleCpuMs = ((server.cpuMs() - cpu) * 60) / IDLE_SECONDS
    const { entries = 0, documents = 0, other = 0 } = await server.call('queries')
    return { idleCpuMs, idleQueries: ((entries + documents + other) * 60) / IDLE_SECONDS }
  },
}
