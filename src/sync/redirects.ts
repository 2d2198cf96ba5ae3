import { chunks } from '../chunks.js'
import { NO_LOCALE } from '../model/content-source.js'
import { absoluteUrl, urlKey } from '../urls/encode.js'
import { isAbsolute } from '../urls/page-url.js'
import { createSiteDirectory } from '../urls/site-directory.js'
import { unlist, type Batch, type Job, type Page } from './page.js'
import { reason } from './reasons.js'

function decoded(address: string): string {
  try {
    return decodeURI(address)
  } catch {
    return address
  }
}

/** The ways in which an editor may have typed a page's address. */
function spellings(url: string, siteUrl: string): string[] {
  const path = url.slice(siteUrl.length)
  return [...new Set([url, path, path.slice(1), url.slice(new URL(url).origin.length)])]
    .flatMap((address) => [address, address.endsWith('/') ? address.slice(0, -1) : `${address}/`])
    .flatMap((address) => [address, decoded(address)])
    .filter(Boolean)
}

/** Unlists the pages whose address the host's redirects plugin sends elsewhere. */
export async function applyRedirects(pages: Page[], { source }: Batch): Promise<void> {
  if (!source.redirects || !source.findRedirects) return
  const bySpelling = new Map<string, Page[]>()
  for (const page of pages) {
    if (page.row.absence || page.kept || !page.row.url || !page.site) continue
    for (const spelling of new Set(spellings(page.row.url, page.site.url))) {
      bySpelling.set(spelling, [...(bySpelling.get(spelling) ?? []), page])
    }
  }
  if (bySpelling.size === 0) return
  for (const { id, from } of await source.findRedirects([...bySpelling.keys()])) {
    for (const page of bySpelling.get(from) ?? []) {
      await page.job.links.follow({ collection: source.redirects.collection, id }, 'setting', NO_LOCALE)
      unlist(page.row, reason('redirected'))
    }
  }
}

/** The documents whose pages these redirects now cover. Those that they covered before have a link to them. */
export async function redirectedDocuments(jobs: Job[], batch: Batch): Promise<string[]> {
  const { redirects } = batch.source
  const changed = jobs.filter((job) => job.reference.collection === redirects?.collection)
  if (!redirects || changed.length === 0) return []
  const sites = await createSiteDirectory(batch).all()
  const looks = await Promise.all(
    changed.map((job) => batch.reader.look(job.reference, 'setting', NO_LOCALE)),
  )
  const keys = looks.flatMap(({ found }) => {
    const from = typeof found === 'string' ? undefined : found.doc[redirects.from]
    if (typeof from !== 'string') return []
    const path = from.replace(/^\/*/, '/')
    const addresses = isAbsolute(from)
      ? [from]
      : sites.flatMap(({ url }) => [url + path, new URL(url).origin + path])
    return addresses
      .flatMap((address) => [address.replace(/\/*$/, ''), address.replace(/\/*$/, '/')])
      .flatMap((address) => absoluteUrl(address) ?? [])
      .map(urlKey)
  })
  const documents: string[] = []
  for (const some of chunks([...new Set(keys)], 2000)) {
    const rows = await batch.store.find('entries', { where: { urlKey: { in: some } }, columns: ['document'] })
    documents.push(...rows.map((row) => row.document))
  }
  return documents
}
