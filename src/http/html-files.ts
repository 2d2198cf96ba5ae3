import { CONTENT_CSS } from '../formats/html-style.js'
import {
  pageTitle,
  renderContent,
  renderDocument,
  type Dialect,
  type Group,
  type HtmlPage,
} from '../formats/html.js'
import { linkOf, type Link } from '../formats/listed-page.js'
import type { Plan } from '../options/plan.js'
import type { ShardRow } from '../store/tables.js'
import { hreflangOf } from '../urls/hreflang.js'
import { wholeFile, type ServedFile } from './file.js'
import { fileUrl } from './files.js'
import { pageName, pageNumber } from './names.js'
import { packPages } from './pages.js'
import type { PartRef, View } from './part-reader.js'
import { homeOf, remember, siteShards, type Describe, type Reading } from './reading.js'

const TYPES = { html: 'text/html; charset=utf-8', xhtml: 'application/xhtml+xml; charset=utf-8' }

const LINKS: View<'url' | 'title'> = {
  name: 'links',
  columns: ['url', 'title'],
  render: (entries) => JSON.stringify(entries.map(linkOf)),
}

interface Outline {
  pages: PartRef[][]
  /** By shard id. */
  groups: Map<string, Group>
  contents: HtmlPage['contents']
}

/** Fixed URLs, globals and single types are too few for a heading each, so they share one. */
function groupOf(plan: Plan, { collection, locale }: ShardRow, nameLocales: boolean): Group {
  const type = plan.types.get(collection)
  const [name, label] = type && !type.single ? [`in-${type.name}`, type.label] : ['main', 'Main pages']
  const language = locale ? hreflangOf(plan.options, locale) : null
  const spoken = language ? new Intl.DisplayNames(language, { type: 'language' }).of(language) : locale
  return {
    id: ['sitemap', name, locale]
      .filter(Boolean)
      .join('-')
      .replace(/[^\w-]/g, '_'),
    heading: nameLocales && locale ? `${label} · ${spoken}` : label,
    language,
  }
}

async function outlineOf(reading: Reading): Promise<Outline> {
  const shards = (await siteShards(reading)).filter(({ count }) => count > 0)
  const nameLocales = new Set(shards.flatMap(({ locale }) => locale || [])).size > 1
  const known = new Map<string, Group>()
  const members = new Map<string, ShardRow[]>()
  const groups = new Map<string, Group>()
  for (const shard of shards) {
    const key = `${shard.collection}\n${shard.locale}`
    const group = known.get(key) ?? groupOf(reading.plan, shard, nameLocales)
    known.set(key, group)
    groups.set(shard.id, group)
    const peers = members.get(group.id) ?? []
    peers.push(shard)
    members.set(group.id, peers)
  }
  const pages = packPages([...members.values()].flat(), 'html', reading.plan.options.maxBytes)
  const contents = new Map<string, Outline['contents'][number]>()
  for (const [at, refs] of pages.entries())
    for (const { shard } of refs) {
      const group = groups.get(shard.id)
      if (group && !contents.has(group.id)) contents.set(group.id, { ...group, page: at + 1 })
    }
  return { pages, groups, contents: [...contents.values()] }
}

async function readPage(reading: Reading, dialect: Dialect, page: number): Promise<HtmlPage | undefined> {
  const { pages, groups, contents } = await remember(
    reading,
    'outline',
    () => outlineOf(reading),
    sizeOfOutline,
  )
  const refs = pages[page - 1]
  if (!refs) return undefined
  const sections: HtmlPage['sections'] = []
  for (const [at, segment] of (await reading.parts.read(LINKS, refs)).entries()) {
    const group = groups.get(refs[at]?.shard.id ?? '')
    if (group && sections.at(-1)?.id !== group.id) sections.push({ ...group, links: [] })
    sections.at(-1)?.links.push(...(JSON.parse(segment.bytes().toString()) as Link[]))
  }
  const addressOf = (number: number): string => fileUrl(reading.site, pageName(dialect, number))
  return {
    heading: reading.plan.options.html.title,
    sections,
    contents,
    page,
    pages: pages.length,
    addressOf,
  }
}

const sizeOfOutline = ({ pages }: Outline): number => pages.length * 500

function htmlFile(dialect: Dialect): Describe {
  return async (reading, name): Promise<ServedFile | undefined> => {
    const { site, plan, revisedAt } = reading
    const page = pageNumber(name)
    const render = async (): Promise<{ title: string; content: string; pages: number } | undefined> => {
      const view = await readPage(reading, dialect, page)
      return view && { title: pageTitle(view), content: renderContent(dialect, view), pages: view.pages }
    }
    const rendered = await remember(reading, name, render, (made) => (made?.content.length ?? 0) * 2)
    if (!rendered) return undefined
    const type = TYPES[dialect]
    const layout = dialect === 'html' ? plan.options.html.layout : undefined
    if (!layout)
      return wholeFile(renderDocument(dialect, { ...rendered, home: homeOf(site) }), {
        type,
        modifiedAt: revisedAt,
      })
    // A layout may read anything, so it runs for each request, and only the ETag can tell of a change.
    const html: unknown = await layout({ ...rendered, css: CONTENT_CSS, site, page })
    if (typeof html !== 'string')
      throw new TypeError(`html.layout must give a string, and gave ${typeof html}.`)
    return wholeFile(html, { type })
  }
}

export const describeHtml: Describe = htmlFile('html')
export const describeXhtml: Describe = htmlFile('xhtml')
