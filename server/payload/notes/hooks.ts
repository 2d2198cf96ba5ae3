import type { CollectionConfig, GlobalConfig, PayloadRequest } from 'payload'
import { SINGLE_ID, type Reference } from '../../../src/model/content-type.js'
import type { NoteRow } from '../../../src/store/tables.js'
import { changeNote } from '../../../src/sync/notes.js'
import type { TransactionId } from '../database/database.js'
import { runtimeOf, type Runtime } from '../runtime.js'
import { globalTypeId } from '../source/content-types.js'

const PRECAUTION_DUE_MS = 20_000

const precautions = new WeakMap<PayloadRequest, Map<string, NoteRow>>()

function watching(req: PayloadRequest, collection: string): Runtime | undefined {
  const runtime = runtimeOf(req.payload)
  return runtime?.core.watches(collection) ? runtime : undefined
}

async function openTransaction(req: PayloadRequest): Promise<TransactionId | undefined> {
  const id = await req.transactionID
  return id && req.payload.db.sessions?.[id] ? id : undefined
}

async function noteSave(req: PayloadRequest, reference: Reference): Promise<void> {
  const runtime = watching(req, reference.collection)
  if (!runtime) return
  const published = runtime.writes.takePublished(req, reference) ? '*' : null
  await runtime.outbox.add(changeNote(reference, published, Date.now()), await openTransaction(req))
}

/** A deleted document leaves no timestamp by which to find it, should the process die before its note. */
async function noteComingDelete(req: PayloadRequest, reference: Reference): Promise<void> {
  const runtime = watching(req, reference.collection)
  if (!runtime || runtime.outbox.isAtomic(await openTransaction(req))) return
  const note = { ...changeNote(reference, null, Date.now()), dueAt: Date.now() + PRECAUTION_DUE_MS }
  precautions.set(req, (precautions.get(req) ?? new Map<string, NoteRow>()).set(note.document, note))
  await runtime.outbox.addAhead(note)
}

async function noteDelete(req: PayloadRequest, reference: Reference): Promise<void> {
  const runtime = watching(req, reference.collection)
  if (!runtime) return
  const note = changeNote(reference, null, Date.now())
  const precaution = precautions.get(req)?.get(note.document)
  precautions.get(req)?.delete(note.document)
  // It replaces the precaution, unless the syncer may soon have that in hand and remove both.
  if (precaution && note.at - precaution.at < PRECAUTION_DUE_MS / 4) note.id = precaution.id
  await runtime.outbox.add(note, await openTransaction(req))
}

/** The plugin's hooks go first: without a transaction, a save stays even if a later hook throws. */
export function withCollectionHooks(collection: CollectionConfig): CollectionConfig {
  const { hooks = {}, slug } = collection
  const reference = (id: unknown): Reference => ({ collection: slug, id: String(id) })
  return {
    ...collection,
    hooks: {
      ...hooks,
      afterChange: [({ req, doc }) => noteSave(req, reference(doc.id)), ...(hooks.afterChange ?? [])],
      beforeDelete: [...(hooks.beforeDelete ?? []), ({ req, id }) => noteComingDelete(req, reference(id))],
      afterDelete: [({ req, id }) => noteDelete(req, reference(id)), ...(hooks.afterDelete ?? [])],
    },
  }
}

export function withGlobalHooks(global: GlobalConfig): GlobalConfig {
  const { hooks = {}, slug } = global
  const reference = { collection: globalTypeId(slug), id: SINGLE_ID }
  return {
    ...global,
    hooks: { ...hooks, afterChange: [({ req }) => noteSave(req, reference), ...(hooks.afterChange ?? [])] },
  }
}
