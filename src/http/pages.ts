import type { ShardRow } from '../store/tables.js'
import { hashText } from '../hash.js'
import { partsOf, type PartRef } from './part-reader.js'

export interface PageLimits {
  urls: number
  bytes?: number
  /** What a format writes for each page beside its address. */
  bytesPerUrl?: number
}

/** Packs consecutive parts into pages, from the shards' rows alone. A site with no URLs has one empty page. */
export function packPages(shards: ShardRow[], limits: PageLimits): PartRef[][] {
  const { urls, bytes = Infinity, bytesPerUrl = 0 } = limits
  let page: PartRef[] = []
  const pages = [page]
  let used = { urls: 0, bytes: 0 }
  for (const ref of shards.flatMap(partsOf)) {
    const size = ref.part.urlBytes + ref.part.count * bytesPerUrl
    if (page.length && (used.urls + ref.part.count > urls || used.bytes + size > bytes)) {
      pages.push((page = []))
      used = { urls: 0, bytes: 0 }
    }
    page.push(ref)
    used.urls += ref.part.count
    used.bytes += size
  }
  return pages
}

/** Differs wherever the entries of a page, or the text around them, do. */
export function tagOf(page: PartRef[], frame = ''): string {
  return hashText(
    frame + page.map(({ shard, index, part }) => `${shard.id} ${index} ${part.revision}`).join(),
  )
}
