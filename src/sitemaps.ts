import type { PageRef, Sitemaps } from './api.js'
import { createAuditor } from './check/auditor.js'
import { messageOf, type Context, type Logger } from './context.js'
import { createEngines, type Engines } from './engines/index.js'
import { createFileHandler } from './http/handler.js'
import { explain } from './inspect/explain.js'
import { preview, type Preview } from './inspect/preview.js'
import { emptyStatus, status } from './inspect/status.js'
import type { ContentSource } from './model/content-source.js'
import type { Doc } from './model/content-type.js'
import { buildPlan } from './options/build-plan.js'
import { localeWarnings } from './options/check-locales.js'
import type { Options } from './options/schema.js'
import { switchedOff } from './sitemaps-off.js'
import type { Store } from './store/store.js'
import { answerCron } from './sync/cron.js'
import { REBUILD, RECONCILE, REFRESH_URLS, requestNote } from './sync/notes.js'
import { Runner } from './sync/runner.js'
import { exportDates, seedFromDates, seedFromSitemap } from './sync/seeds.js'
import { NewerFormatError } from './sync/state.js'
import { createSiteDirectory } from './urls/site-directory.js'
import type { Site, SiteDirectory } from './urls/sites.js'

/** What a host hands in. */
export interface Setup {
  options: Options
  source: ContentSource
  store: Store
  log: Logger
  /** The CMS's own origin, for relative media URLs. */
  cmsUrl?: string
  /** What to do if the tables cannot be read, such as the command of a migration. */
  missingTablesHint?: string
  now?: () => number
  fetch?: typeof fetch
}

/** The public service, and what adapters and the admin API need beside it. */
export interface Core extends Sitemaps {
  /** Null where the sitemaps are off; `sites` and `engines` must then not be used. */
  readonly context: Context | null
  readonly sites: SiteDirectory
  readonly engines: Engines
  /** Quick, and never throws. A first build runs in the background. */
  start(): Promise<void>
  stop(): Promise<void>
  /** Whether a change to a document of this type needs a note. */
  watches(typeId: string): boolean
  /** To be called once a note is committed. */
  wake(): void
  /** Asks for a scan and returns at once. */
  schedule(kind: 'reconcile' | 'rebuild'): Promise<void>
  /** Does what the timer would, for about this long. True if nothing is left. */
  work(milliseconds: number): Promise<boolean>
  /** Resolves when the audit has ended, which `stop` brings about. It never throws. */
  audit(site: Site): Promise<void>
  preview(page: PageRef, draft?: Doc): Promise<Preview>
}

/** @throws OptionsError where the options do not fit the content model */
export function createSitemaps(setup: Setup): Core {
  const { options, source, store, log, now = (): number => Date.now(), fetch = globalThis.fetch } = setup
  const plan = buildPlan(options, source, setup.cmsUrl)
  if (!plan) return switchedOff(setup)

  const context: Context = { plan, source, store, log, now, fetch }
  const sites = createSiteDirectory(context)
  const engines = createEngines(context, sites)
  const runner = new Runner(context, engines)
  const auditor = createAuditor(context)
  const serve = createFileHandler(context, {
    freshen: () => runner.freshen(),
    sites,
    keyFile: (name) => engines.keyFile(name),
  })
  const hintFor = (error: unknown): string =>
    error instanceof NewerFormatError ? '' : (setup.missingTablesHint ?? '')

  async function request(scan: string): Promise<void> {
    await store.write([{ add: 'notes', rows: [requestNote(scan, now())] }])
    runner.wake()
  }
  async function scanNow(scan: string): Promise<void> {
    await request(scan)
    await runner.sync()
  }
  async function withSeeds(seeding: Promise<number>): Promise<number> {
    const count = await seeding
    await scanNow(RECONCILE)
    return count
  }

  return {
    context,
    sites,
    engines,
    async start() {
      try {
        await runner.look()
        for (const warning of localeWarnings(plan, await source.locales())) log.warn(warning)
      } catch (error) {
        runner.report(error, hintFor(error))
      }
      runner.start()
    },
    stop: async () => void (await Promise.all([runner.stop(), auditor.stop()])),
    watches: (typeId) => plan.watched.has(typeId),
    wake: () => runner.wake(),
    schedule: (kind) => request(kind === 'rebuild' ? REBUILD : RECONCILE),
    work: (milliseconds) => runner.work(milliseconds),
    audit: auditor.audit,
    preview: (page, draft) => preview(context, page, draft),

    sync: () => runner.sync(),
    reconcile: () => scanNow(RECONCILE),
    rebuild: () => scanNow(REBUILD),
    refreshUrls: () => scanNow(REFRESH_URLS),
    async explain(page) {
      await runner.freshen()
      return explain(context, sites, page)
    },
    status: () =>
      status(context, sites).catch((error: unknown) =>
        emptyStatus('blocked', `${messageOf(error)} ${hintFor(error)}`.trim()),
      ),
    adoptDates: (sitemap) => withSeeds(seedFromSitemap(context, sitemap)),
    exportDates: () => exportDates(context),
    importDates: (dates) => withSeeds(seedFromDates(context, dates)),
    handle: (incoming, path) =>
      path === 'cron' ? answerCron(incoming, options, runner) : serve(incoming, path),
  }
}
