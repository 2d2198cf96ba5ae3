import type { Payload, SanitizedCollectionConfig } from 'payload'
import type { Doc, MediaFile } from '../../../src/model/content-type.js'
import { ask, visitorRequest } from './visitor.js'

// S3 and R2, Google Cloud Storage, CloudFront, Azure.
const SIGNED = /[?&](x-amz-signature|x-goog-signature|signature|sig|expires)=/i

const text = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined)
const number = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined)

/** Which of the documents' files Payload hands to a crawler, whoever the front end reads as. */
async function downloadable(
  payload: Payload,
  config: SanitizedCollectionConfig,
  docs: Doc[],
): Promise<Set<unknown>> {
  const req = await visitorRequest(payload, 'anonymous')
  const open = new Set<unknown>()
  const byCondition = new Map<string, { allowed: object; ids: unknown[] }>()
  // Asked once where the answer cannot depend on the file, since an access function may run a query.
  let namesFile = false
  let allowed: Awaited<ReturnType<typeof ask>> | undefined
  for (const { id, filename } of docs) {
    const data = {
      get filename() {
        namesFile = true
        return filename
      },
    }
    if (allowed === undefined || namesFile)
      allowed = await ask(config.access.read, { req, data, isReadingStaticFile: true })
    if (typeof allowed !== 'object') {
      if (allowed) open.add(id)
      continue
    }
    const key = JSON.stringify(allowed)
    if (!byCondition.has(key)) byCondition.set(key, { allowed, ids: [] })
    byCondition.get(key)!.ids.push(id)
  }
  for (const { allowed: condition, ids } of byCondition.values()) {
    const where = { and: [{ id: { in: ids } }, condition as never] }
    const query = {
      collection: config.slug,
      where,
      select: { filename: true },
      pagination: false,
      limit: 0,
    } as const
    for (const { id } of (await payload.db.find({ ...query, joins: false })).docs) open.add(id)
  }
  return open
}

/** The file of each document of an upload collection. */
export async function filesOf(
  payload: Payload,
  config: SanitizedCollectionConfig,
  docs: Doc[],
): Promise<Map<Doc, MediaFile>> {
  const withFile = docs.filter((doc) => text(doc.url))
  const served = withFile.filter((doc) => String(doc.url).includes(`/${config.slug}/file/`))
  const open = await downloadable(payload, config, served)
  const closed = new Set(served.filter((doc) => !open.has(doc.id)))
  return new Map(
    withFile.map((doc) => [
      doc,
      {
        url: String(doc.url),
        mime: text(doc.mimeType),
        title: text(doc.title),
        alt: text(doc.alt),
        caption: text(doc.caption),
        width: number(doc.width),
        height: number(doc.height),
        bytes: number(doc.filesize),
        thumbnailUrl: text(doc.thumbnailURL),
        ...((closed.has(doc) || SIGNED.test(String(doc.url))) && { private: true }),
      },
    ]),
  )
}
