import type { Reference } from '../../../src/model/content-type.js'
import { documentKey } from '../../../src/model/paths.js'

interface Write {
  collection: string
  /** Unknown until a new document is written. */
  id: string | number | undefined
  /** The request, where the write may publish. */
  publisher: object | undefined
}

interface RunningWrite {
  collection: string
  /** The document's id, once the write has ended in either way. */
  ended: Promise<string>
}

/** Knows of this process's writes to the documents that visitors get. A draft over one is not among them. */
export class WriteTracker {
  /** When this process last finished a write. */
  lastWriteAt = 0
  private readonly running = new Set<RunningWrite>()
  private readonly observers = new Set<RunningWrite[]>()
  private readonly published = new WeakMap<object, Set<string>>()

  constructor(readonly tearsWrites: boolean) {}

  async track<T>({ collection, id, publisher }: Write, write: () => Promise<T>): Promise<T> {
    const result = write()
    const idOf = (doc?: unknown): string => String(id ?? (doc as { id?: unknown } | null | undefined)?.id)
    const running = { collection, ended: result.then(idOf, () => idOf()) }
    this.running.add(running)
    for (const seen of this.observers) seen.push(running)
    const key = documentKey({ collection, id: await running.ended })
    this.running.delete(running)
    this.lastWriteAt = Date.now()
    if (publisher)
      this.published.set(publisher, (this.published.get(publisher) ?? new Set<string>()).add(key))
    return result
  }

  /** Whether the request has published the document since this was last asked. Hook arguments cannot tell. */
  takePublished(request: object, reference: Reference): boolean {
    return this.published.get(request)?.delete(documentKey(reference)) ?? false
  }

  /** Runs a read, and gives the ids that were being written meanwhile, once those writes have ended. */
  async during<T>(collection: string, read: () => Promise<T>): Promise<{ result: T; written: Set<string> }> {
    const seen = [...this.running]
    this.observers.add(seen)
    const result = await read().finally(() => this.observers.delete(seen))
    const ids = seen.filter((write) => write.collection === collection).map((write) => write.ended)
    return { result, written: new Set(await Promise.all(ids)) }
  }
}
