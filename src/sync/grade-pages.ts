import { breathe } from '../concurrency.js'
import type { FoundMedia } from '../content/model.js'
import { hashText } from '../hash.js'
import { pageNews } from '../media/news.js'
import type { Write } from '../store/store.js'
import { languageOf } from '../urls/hreflang.js'
import { datePage, needsBaseline, type Reading } from './dating.js'
import { guard } from './guard.js'
import { addProblems, type Batch, type Page } from './page.js'
import { mediaOf, readShown } from './read-shown.js'
import { replayVersions } from './replay.js'
import { applySeeds } from './seeds.js'

/** Finds what goes into a page's element beside its URL and date. */
function furnish({ page, shown }: Reading, found: FoundMedia[], { plan, reader, startedAt }: Batch): void {
  const { row } = page
  const { rule, settings } = shown
  const { images, videos, problems, changesAt } = mediaOf(shown, found, row, plan, startedAt)
  page.element = {
    changefreq: settings.changefreq ?? rule.options.changefreq,
    priority: settings.priority ?? rule.options.priority,
    images,
    videos,
  }
  if (changesAt !== null) page.dueAt = Math.min(page.dueAt ?? Infinity, changesAt)
  addProblems(row, problems)
  if (row.firstPublished === null) return

  const locale = row.locale || reader.locales.defaultCode
  const article = pageNews({
    rule,
    options: plan.options,
    settings,
    valueAt: (path) => shown.mapped.get(path),
    title: row.title ?? '',
    language: locale ? languageOf(plan.options, locale) : undefined,
    firstPublished: row.firstPublished,
  })
  page.news = article.news
  addProblems(row, article.problems)
}

/** Reads the content of the public pages, dates them, and finds their images, videos and news. */
export async function gradePages(pages: Page[], batch: Batch): Promise<Write[]> {
  const media = new Map<Reading, FoundMedia[]>()
  for (const page of pages) {
    const { shown } = page
    if (!shown) continue
    await breathe()
    await guard(page, () => {
      const { content, media: found } = readShown(shown)
      const json = JSON.stringify(content)
      media.set({ page, shown, content, json, hash: hashText(json) }, found)
    })
  }

  const readings = [...media.keys()]
  const ids = readings
    .filter((reading) => needsBaseline(reading, batch.config))
    .map(({ page }) => page.baselineId)
  const stored = ids.length > 0 ? await batch.store.find('baselines', { where: { id: { in: ids } } }) : []
  const baselines = new Map(stored.map((row) => [row.id, row]))
  await replayVersions(readings, batch)
  for (const reading of readings) {
    await breathe()
    await guard(reading.page, () => datePage(reading, baselines.get(reading.page.baselineId), batch))
  }

  const writes = await applySeeds(pages, batch)
  for (const [reading, found] of media) {
    if (reading.page.row.absence) continue
    await breathe()
    await guard(reading.page, () => furnish(reading, found, batch))
  }
  return writes
}
