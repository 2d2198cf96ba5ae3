import { setTimeout } from 'node:timers/promises'
import type { Hidden, LostLinks, PublicVersion, ReadRequest } from '../../../src/model/content-source.js'
import type { Doc, Field } from '../../../src/model/content-type.js'
import { isRelation } from '../../../src/model/paths.js'
import { lentConnection } from '../database/driver.js'
import { anyHeld, HOLD_MS } from '../database/holds.js'
import { inSnapshot } from '../database/transactions.js'
import { FILE_UID, idOf, publicationTime, publishedOnly, timeOf, withIds } from '../schemas.js'
import type { Row, Schema, Strapi } from '../strapi-api.js'
import { FILE_COLUMNS, mediaFile, type MediaAccess } from './media.js'
import { publicFields, selection, shape } from './shape.js'
import { findUnpublishedLinks } from './unpublished-links.js'

const ALWAYS_READ = ['documentId', 'locale', 'createdAt', 'updatedAt', 'publishedAt']
const LONGEST_PAUSE_MS = 200

interface Found {
  /** The public row of each document that has one. */
  published: Row[]
  /** The locale of every row of the other documents. */
  others: Row[]
  lost: Map<Row, LostLinks>
}

function fieldsFor({ type, reverse, restricted }: ReadRequest): { shown: Field[]; deciding: Field[] } {
  const fields = type.fields.filter(
    (field) => !isRelation(field) || !field.reverseOf || reverse.includes(field.name),
  )
  return { shown: publicFields(fields), deciding: fields.filter(({ name }) => restricted.includes(name)) }
}

async function find(strapi: Strapi, schema: Schema, request: ReadRequest, fields: Field[]): Promise<Found> {
  const { type, ids, locale } = request
  const { select, populate } = selection(strapi, type.id, fields)
  const published = await strapi.db
    .queryBuilder(type.id)
    .init({
      select: [...new Set([...select, ...ALWAYS_READ, ...(type.id === FILE_UID ? FILE_COLUMNS : [])])],
      where: { ...withIds(schema, ids), ...(type.localized && { locale }), ...publishedOnly(schema) },
      populate,
    })
    .execute()
  const naming = fields.filter(({ name }) => request.naming?.includes(name))
  const lost = await findUnpublishedLinks(strapi, schema, naming, published)

  const seen = new Set(published.map((row) => idOf(schema, row)))
  const missing = ids.filter((id) => !seen.has(id))
  if (!missing.length) return { published, lost, others: [] }
  const query = { select: ['documentId', 'locale'], where: withIds(schema, missing) }
  return { published, lost, others: await strapi.db.queryBuilder(type.id).init(query).execute() }
}

async function findSettled(
  strapi: Strapi,
  schema: Schema,
  request: ReadRequest,
  fields: Field[],
): Promise<Found> {
  if (lentConnection()) return find(strapi, schema, request, fields)
  const deadline = Date.now() + 2 * HOLD_MS
  for (let pause = 5; Date.now() < deadline; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const found = await inSnapshot(strapi, async (snapshot) => {
      const rows = await find(strapi, schema, request, fields)
      return (await anyHeld(strapi, snapshot, schema, rows.published)) ? undefined : rows
    })
    if (found) return found
    await setTimeout(pause)
  }
  throw new Error(`A document of ${schema.uid} is still being written.`)
}

export async function readDocuments(
  strapi: Strapi,
  request: ReadRequest,
  media: MediaAccess,
): Promise<Map<string, PublicVersion | Hidden>> {
  const { type, ids, locale } = request
  const versions = new Map<string, PublicVersion | Hidden>(ids.map((id) => [id, 'deleted']))
  if (!ids.length) return versions
  const schema = strapi.getModel(type.id)
  const { shown, deciding } = fieldsFor(request)
  // A field that is in both lists is read in full, as the later one has it.
  const fields = [...new Map([...shown, ...deciding].map((field) => [field.name, field])).values()]
  const { published, others, lost } = await findSettled(strapi, schema, request, fields)

  // MySQL also finds an id in another case, which was not asked for.
  const asked = (row: Row): boolean => versions.has(idOf(schema, row))
  for (const row of others.filter(asked)) {
    const id = idOf(schema, row)
    if (!type.localized || row.locale === locale) versions.set(id, 'draft')
    else if (versions.get(id) === 'deleted') versions.set(id, 'untranslated')
  }
  for (const row of published.filter(asked)) {
    // The row's own id changes at each publish.
    const docOf = (wanted: Field[]): Doc => shape(strapi, wanted, { ...row, id: row.documentId })
    versions.set(idOf(schema, row), {
      doc: docOf(shown),
      ...(deciding.length > 0 && { restricted: docOf(deciding) }),
      ...(lost.has(row) && { lost: lost.get(row) }),
      ...(type.id === FILE_UID && { file: mediaFile(row, media) }),
      createdAt: timeOf(row.createdAt),
      updatedAt: timeOf(row.updatedAt),
      publishedAt: publicationTime(row),
    })
  }
  return versions
}
