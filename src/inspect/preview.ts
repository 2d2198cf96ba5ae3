import type { PageRef } from '../api.js'
import { countedPaths, restrictContent } from '../content/scope.js'
import type { Context } from '../context.js'
import { gradePage } from '../grading/grade.js'
import type { Doc } from '../model/content-type.js'
import { documentKey } from '../model/paths.js'
import type { Grade, Reason } from '../model/reason.js'
import { findPaths } from '../options/field-paths.js'
import { unpackContent } from '../sync/baselines.js'
import { Links } from '../sync/linked-docs.js'
import { entryId } from '../sync/page.js'
import { mediaOf, readShown } from '../sync/read-shown.js'
import { loadShown, readTitle, Viewpoint } from '../sync/visit.js'
import { locate } from './explain.js'

export interface Preview {
  /** Null for a page that was never published. */
  grade: Grade | null
  offers: ReturnType<typeof mediaOf>['offers']
  problems: Reason[]
  /** Its collection has news. */
  news: boolean
}

const RESTRICTED_DEPTH = 6

/** What publishing `draft` would do. Without one, what the published version shows. */
export async function preview(context: Context, page: PageRef, draft?: Doc): Promise<Preview> {
  const { plan, store, now } = context
  const { type, id, locale, reader } = await locate(context, page)
  const rule = plan.rules.get(type.id)
  if (!rule) throw new TypeError(`"${page.collection}" is not set up for the sitemap.`)
  const document = documentKey({ collection: type.id, id })
  const where = { id: entryId(document, locale) }
  const [published, [entry], [baseline]] = await Promise.all([
    // A document that was never saved has no id that the host could look up.
    id === '' ? 'draft' : reader.read(type, id, locale, 'page'),
    store.find('entries', { where, columns: ['url', 'firstPublished'] }),
    store.find('baselines', { where }),
  ])
  const base =
    typeof published === 'string'
      ? { doc: {}, createdAt: now(), updatedAt: now(), publishedAt: now() }
      : published
  // A form holds no reverse relations.
  const reverse = (plan.reverse.get(type.id) ?? []).map((path) => [path, (base.doc as Doc)[path]])
  const doc = draft ? { ...draft, ...Object.fromEntries(reverse) } : base.doc
  // A form also holds what visitors cannot read, and only a publish shows which of that they get.
  const hidden = draft ? findPaths(type.fields, (field) => Boolean(field.restricted), RESTRICTED_DEPTH) : []
  const options = { ...rule.options, ignore: [...rule.options.ignore, ...hidden] }

  const view = new Viewpoint({ ...rule, options }, { ...base, doc }, new Links(reader, document), locale)
  const shown = await loadShown(view)
  const { content, media } = readShown(shown)
  const found = media.filter(({ field }) => !hidden.some((path) => `${field}.`.startsWith(`${path}.`)))
  const row = {
    title: await readTitle(view),
    url: entry?.url ?? null,
    firstPublished: entry?.firstPublished ?? null,
  }
  const { offers, problems } = mediaOf(shown, found, row, plan, now())

  const stored = unpackContent(baseline)
  const before = stored && restrictContent(stored, new Set(countedPaths(type, options, plan.types)))
  const subject = { collection: type.key, locale: locale || reader.locales.defaultCode || undefined }
  const grade = before ? await gradePage(before, content, subject, plan.options.grading) : null
  return { grade, offers, problems, news: Boolean(rule.options.news) }
}
