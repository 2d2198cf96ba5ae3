import type { ShardRow } from '../store/tables.js'
import { hashText } from '../hash.js'
import { MAX_URLS_PER_FILE, PART_SIZE } from '../limits.js'
import { partsOf, type PartRef } from './part-reader.js'

export type PagedFormat = 'text' | 'ror' | 'html' | 'xhtml'

/** For ROR: the tags of an item, and a long title in a script of three bytes a character. */
const BYTES_BESIDE_URL = { text: 0, ror: 600 }
const LINKS_PER_PAGE = 2 * PART_SIZE

/** Packs consecutive parts into pages, from the shards' rows alone. A site with no URLs has one empty page. */
export function packPages(shards: ShardRow[], format: PagedFormat, maxBytes: number): PartRef[][] {
  const { urls, bytes, bytesPerUrl } =
    format === 'text' || format === 'ror'
      ? { urls: MAX_URLS_PER_FILE, bytes: maxBytes, bytesPerUrl: BYTES_BESIDE_URL[format] }
      : { urls: LINKS_PER_PAGE, bytes: Infinity, bytesPerUrl: 0 }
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
