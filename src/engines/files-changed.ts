import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf, type Context } from '../context.js'
import type { SiteDirectory } from '../urls/sites.js'
import { gathered } from './gather.js'
import type { Engines } from './types.js'

/** How long a call that has not ended holds the next one back. */
const PATIENCE_MS = 10_000

async function derivedFiles({ plan }: Context, _site: string): Promise<string[]> {
  const { formats, news } = plan.options
  const others = formats.flatMap((format) =>
    format === 'robots' ? [] : format === 'text' ? ['sitemap.txt', 'urllist.txt'] : [`sitemap.${format}`],
  )
  return ['sitemap.xml', ...(news ? ['sitemap-news.xml'] : []), ...others]
}

/** Changes that come while the callback runs are gathered into its next call. */
export function createFileNotifier(context: Context, sites: SiteDirectory): Engines['filesChanged'] {
  const { onFilesChanged } = context.plan.options
  if (!onFilesChanged) return () => {}
  let waiting = new Map<string, Set<string>>()

  const tell = async (changed: typeof waiting): Promise<void> => {
    try {
      const files = new Set<string>()
      for (const site of await sites.all()) {
        const shards = changed.get(site.id)
        if (!shards) continue
        for (const name of [...shards, ...(await derivedFiles(context, site.id))])
          files.add(`${site.filesUrl}/${name}`)
      }
      if (files.size > 0) await onFilesChanged({ files: [...files] })
    } catch (error) {
      context.log.error(`onFilesChanged failed: ${messageOf(error)}`)
    }
  }

  const flush = gathered(async () => {
    const changed = waiting
    waiting = new Map()
    await Promise.race([tell(changed), sleep(PATIENCE_MS, undefined, { ref: false })])
  })

  return (shards) => {
    for (const { site, file } of shards) waiting.set(site, (waiting.get(site) ?? new Set<string>()).add(file))
    if (shards.length > 0) void flush()
  }
}
