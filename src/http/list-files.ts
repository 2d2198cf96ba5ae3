import { linkOf } from '../formats/listed-page.js'
import { ROR_CLOSE, rorItem, rorOpening } from '../formats/ror.js'
import { TEXT_TYPE, XML_TYPE, type ServedFile } from './file.js'
import { fileUrl } from './files.js'
import { pageName, pageNumber } from './names.js'
import { packPages, tagOf, type PagedFormat } from './pages.js'
import type { PartRef, View } from './part-reader.js'
import { homeOf, lastChange, siteShards, type Reading } from './reading.js'
import { Segment } from './segment.js'

const LINES: View<'url'> = {
  name: 'text',
  columns: ['url'],
  render: (entries) => entries.map(({ url }) => `${url}\n`).join(''),
}

async function findPage(
  reading: Reading,
  name: string,
  format: PagedFormat,
): Promise<{ refs: PartRef[]; changedAt: number; headers?: Record<string, string> } | undefined> {
  const shards = await siteShards(reading)
  const pages = packPages(shards, format, reading.plan.options.maxBytes)
  const page = pageNumber(name)
  const refs = pages[page - 1]
  // Nothing in these formats can point at the next page, so a header does.
  const next = fileUrl(reading.site, pageName(name.slice(-3), page + 1))
  const headers = page < pages.length ? { link: `<${next}>; rel="next"` } : undefined
  return refs && { refs, changedAt: lastChange(shards, reading.startedAt), headers }
}

export async function describeText(reading: Reading, name: string): Promise<ServedFile | undefined> {
  const page = await findPage(reading, name, 'text')
  if (!page) return undefined
  const { refs, changedAt, headers } = page
  return {
    type: TEXT_TYPE,
    tag: tagOf(refs),
    modifiedAt: changedAt,
    length: refs.reduce((sum, { part }) => sum + part.urlBytes, 0),
    headers,
    load: () => reading.parts.read(LINES, refs),
  }
}

export async function describeRor(reading: Reading, name: string): Promise<ServedFile | undefined> {
  const { plan, site } = reading
  const page = await findPage(reading, name, 'ror')
  if (!page) return undefined
  const opening = rorOpening(homeOf(site))
  const items: View<'url' | 'title' | 'lastmod' | 'collection'> = {
    name: `ror ${site.url}`,
    columns: ['url', 'title', 'lastmod', 'collection'],
    render: (entries) =>
      entries
        .map((entry) => {
          const changefreq = plan.rules.get(entry.collection)?.options.changefreq
          return rorItem(linkOf(entry), { siteUrl: site.url, lastmod: entry.lastmod, changefreq })
        })
        .join(''),
  }
  return {
    type: XML_TYPE,
    tag: tagOf(page.refs, opening + plan.fingerprint),
    modifiedAt: reading.revisedAt,
    headers: page.headers,
    load: async () => [
      new Segment(opening),
      ...(await reading.parts.read(items, page.refs)),
      new Segment(ROR_CLOSE),
    ],
  }
}
