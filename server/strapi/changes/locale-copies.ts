// After a save has committed, i18n copies its shared fields to the other locales. It replaces their components
// first and links the new ones later, so for a moment those pages lack, say, the component that says noindex.
import { documentKey } from '../../../src/model/paths.js'
import { hold, release } from '../database/holds.js'
import { detached, openTransaction } from '../database/transactions.js'
import { holdsComponents, idOf, isLocalized } from '../schemas.js'
import type { Row, Schema, Strapi, Transaction } from '../strapi-api.js'

/** The calls of the document service that are under way, with the holds taken for them. */
const calls = new Map<string, string[][]>()

function sharesComponents(schema: Schema): boolean {
  const isShared = (options: unknown): boolean => !(options as { localized?: boolean } | undefined)?.localized
  return (
    isLocalized(schema) &&
    Object.values(schema.attributes).some(
      (attribute) => holdsComponents(attribute) && isShared(attribute.pluginOptions?.i18n),
    )
  )
}

const keyOf = (schema: Schema, row: Row): string =>
  documentKey({ collection: schema.uid, id: idOf(schema, row) })

export function isCopyingLocales(): boolean {
  return calls.size > 0
}

/** Holds a document that has just been published until its call ends. Inside the save, that costs no commit. */
export async function holdForCopies(
  strapi: Strapi,
  trx: Transaction,
  schema: Schema,
  row: Row,
): Promise<void> {
  for (const holds of calls.get(keyOf(schema, row)) ?? [])
    if (!holds.length) holds.push(await hold(strapi, { uid: schema.uid, id: idOf(schema, row) }, trx))
}

/** Must be called before i18n adds its middleware, so that this one ends after it. */
export function trackLocaleCopies(strapi: Strapi): void {
  strapi.documents.use(async ({ action, contentType, params }, next) => {
    const publishes = action === 'update' || action === 'publish'
    // In a caller's transaction, the copies commit with the save.
    if (!publishes || !sharesComponents(contentType) || (await openTransaction(strapi))) return next()
    const key = keyOf(contentType, params)
    const holds: string[] = []
    calls.set(key, [...(calls.get(key) ?? []), holds])
    try {
      return await next()
    } finally {
      const others = calls.get(key)?.filter((call) => call !== holds) ?? []
      if (others.length) calls.set(key, others)
      else calls.delete(key)
      for (const id of holds) void detached(() => release(strapi, id))
    }
  })
}
