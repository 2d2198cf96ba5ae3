import { buildConfig, type Config, type Payload, type SanitizedConfig } from 'payload'
import { onTestFinished } from 'vitest'
import { getSitemaps, sitemapsPlugin, type SitemapsPluginOptions } from '../../server/payload/index.js'
import { baseConfig, type PayloadSettings } from '../hosts/payload-config.js'
import {
  createDatabase,
  startPayload,
  type PayloadDatabase,
  type RunningPayload,
} from '../hosts/payload-database.js'

export const SITE = 'https://example.com'
export const anyone = { read: (): boolean => true }

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
)

export interface App extends RunningPayload {
  logs: string[]
  /** The paths of the listed pages, after a sync. */
  paths(): Promise<string[]>
}

export interface Project {
  url: string
  folder: string
  config(
    content: Partial<Config>,
    options: SitemapsPluginOptions,
    settings?: PayloadSettings,
  ): Promise<SanitizedConfig>
  /** Stops the app that runs, and starts this one on the same database. */
  start(...args: Parameters<Project['config']>): Promise<App>
}

export async function listedPaths(payload: Payload): Promise<string[]> {
  const sitemaps = getSitemaps(payload)
  await sitemaps.sync()
  const paths: string[] = []
  for (const { name, url } of (await sitemaps.status()).files) {
    const xml = await (await sitemaps.handle(new Request(url), name)).text()
    for (const [, loc] of xml.matchAll(/<loc>(.*?)<\/loc>/g)) paths.push(loc!.replace(SITE, ''))
  }
  return paths.sort()
}

/** A database for one test, on which small apps with a content model of their own run. */
export async function createProject(database: PayloadDatabase = 'sqlite'): Promise<Project> {
  const { url, folder, drop } = await createDatabase(database)
  const logs: string[] = []
  let running: RunningPayload | undefined
  onTestFinished(async () => {
    await running?.stop()
    await drop()
  })

  const config: Project['config'] = (content, options, settings) =>
    buildConfig({
      ...baseConfig(url, {
        push: true,
        sqliteTransactions: database === 'sqlite-transactions',
        log: (message) => logs.push(message),
        ...settings,
      }),
      ...content,
      plugins: [
        ...(content.plugins ?? []),
        sitemapsPlugin({ siteUrl: SITE, sync: { background: false }, ...options }),
      ],
    })

  return {
    url,
    folder,
    config,
    async start(...args) {
      await running?.stop()
      running = undefined
      logs.length = 0
      const app = (running = await startPayload(await config(...args)))
      return { ...app, logs, paths: () => listedPaths(app.payload) }
    },
  }
}
