import type { FoundMedia, PageContent } from '../content/model.js'
import { readContent } from '../content/read-content.js'
import { pageMedia } from '../media/page-media.js'
import { isDoc } from '../model/paths.js'
import type { Plan } from '../options/plan.js'
import type { EntryRow } from '../store/tables.js'
import type { Shown } from './page.js'

export function readShown({ rule, version, resolve }: Shown): { content: PageContent; media: FoundMedia[] } {
  return readContent({
    doc: version.doc,
    type: rule.type,
    scope: rule.options,
    resolve,
    titlePath: rule.titlePath,
  })
}

/** The page's own summary, from the usual fields. */
function descriptionOf({ version: { doc } }: Shown): string | undefined {
  const seo = [doc.meta, doc.seo].filter(isDoc).flatMap((group) => [group.description, group.metaDescription])
  return [...seo, doc.excerpt, doc.summary, doc.description].find(
    (text): text is string => typeof text === 'string' && text.trim() !== '',
  )
}

export function mediaOf(
  shown: Shown,
  found: FoundMedia[],
  row: Pick<EntryRow, 'title' | 'url' | 'firstPublished'>,
  plan: Plan,
  now: number,
  closed?: string[],
): ReturnType<typeof pageMedia> {
  return pageMedia({
    found,
    settings: shown.settings,
    rule: shown.rule,
    doc: shown.version.doc,
    valueAt: (path) => shown.mapped.get(path),
    title: row.title ?? '',
    description: descriptionOf(shown),
    url: row.url ?? plan.siteUrl,
    publishedAt: row.firstPublished ?? shown.version.publishedAt,
    mediaUrl: plan.mediaUrl,
    now,
    closed,
  })
}
