import { setTimeout as sleep } from 'node:timers/promises'
import { BARE, type Shape } from '../cell.js'
import { crawl } from '../crawler.js'
import type { Server } from '../server.js'
import { Site } from '../site.js'

/** A name ends in its unit, unless it is a count. */
export type Figures = Record<string, number>

export interface Measure {
  /** The sites that it is taken on: by default, the flat ones. */
  shapes?: Shape[]
  /** By default, only ours. */
  takes?(site: Site): boolean
  run(site: Site, rounds: number): Promise<Figures>
}

export const everyone = (): boolean => true

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))]!
}

export function median(values: number[]): number {
  return (
    (quantile(values, 0.5) -
      quantile(
        values.map((value) => -value),
        0.5,
      )) /
    2
  )
}

export async function medianOf(times: number, take: (round: number) => Promise<number>): Promise<number> {
  const values: number[] = []
  for (let round = 0; round < times; round++) values.push(await take(round))
  return median(values)
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now()
  await work()
  return performance.now() - started
}

export async function until(test: () => Promise<unknown>, what: string): Promise<void> {
  const deadline = Date.now() + 600_000
  while (!(await test())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`)
    await sleep(20)
  }
}

/** Webtools stores its files only after its job has returned. */
export async function generate(site: Site): Promise<void> {
  await (await site.server()).call('generate')
  await until(() => crawl(site).catch(() => false), 'the generated files')
}

/** The running server, once its sitemap is complete. */
export async function settled(site: Site): Promise<Server> {
  const server = await site.server()
  if (site.isOurs) await server.call('sitemaps', 'sync')
  if (site.contender.generates) await crawl(site).catch(() => generate(site))
  return server
}

/** The same site with no sitemap plugin. */
export async function withBare<T>({ cell, app }: Site, work: (bare: Site) => Promise<T>): Promise<T> {
  const bare = new Site(cell, BARE, app)
  await bare.seed()
  return work(bare).finally(() => bare.stop())
}

/** Publishes one of the original posts with a title that it never had. */
export async function republish(site: Site, number: number): Promise<number> {
  const server = await site.server()
  const { ids } = site.seeded
  const post = site.post(number % ids.length)
  const input = { ...post, id: ids[number % ids.length], title: `${post.title} ${Date.now()}` }
  return timed(() => server.call('save', input))
}
