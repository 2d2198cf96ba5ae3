import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { crawl } from '../crawler.js'
import { emptyLedger, ledgerBytes } from '../databases.js'
import { generate, median, quantile, republish, settled, timed, type Measure } from './measure.js'

const EDITOR_PAUSE_MS = 1000

/** The first build, while an editor publishes once a second. */
export const build: Measure = {
  takes: (site) => site.isOurs || Boolean(site.contender.generates),
  async run(site) {
    if (!site.isOurs) {
      await site.server()
      return { buildMs: await timed(() => generate(site)) }
    }
    await site.stop()
    await emptyLedger(site.database)
    const server = await site.server()
    const cpu = server.cpuMs()
    const saves: number[] = []
    let endedAt = 0
    const building = server.call('sitemaps', 'sync').finally(() => (endedAt = Date.now()))
    while (!endedAt) {
      saves.push(await republish(site, saves.length))
      await Promise.race([building, sleep(EDITOR_PAUSE_MS)])
    }
    const figures = {
      buildMs: endedAt - server.startedAt,
      buildCpuMs: server.cpuMs() - cpu,
      buildPeakMb: server.memoryMb().peak,
      saveInBuildMs: median(saves),
      saveInBuild95Ms: quantile(saves, 0.95),
    }
    await crawl(site)
    return { ...figures, storedPerPageBytes: (await ledgerBytes(site.database)) / site.urls }
  },
}

/** Every page through the host's own API, with its images, 500 at a time. */
export const read: Measure = {
  async run(site) {
    const server = await settled(site)
    const cpu = server.cpuMs()
    const bareReadMs = await timed(async () => assert.equal(await server.call('readDocuments'), site.urls))
    return { bareReadMs, bareReadCpuMs: server.cpuMs() - cpu }
  },
}

export const reconcile: Measure = {
  async run(site) {
    const server = await settled(site)
    const before = await crawl(site)
    const cpu = server.cpuMs()
    const reconcileMs = await timed(() => server.call('sitemaps', 'reconcile'))
    const reconcileCpuMs = server.cpuMs() - cpu
    assert.deepEqual((await crawl(site)).etags, before.etags, 'A reconcile changed a file.')
    return { reconcileMs, reconcileCpuMs }
  },
}
