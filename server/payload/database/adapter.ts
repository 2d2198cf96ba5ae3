import type { BaseDatabaseAdapter, Payload } from 'payload'
import { SINGLE_ID } from '../../../src/model/content-type.js'
import { attachRuntime, runtimeOf } from '../runtime.js'
import { globalTypeId } from '../source/content-types.js'
import { openDatabase } from './database.js'
import { reportLostCommits } from './postgres-driver.js'
import { addTables, type SchemaAdapter } from './schema.js'
import { waitForOtherProcesses, type SqliteAdapter } from './sqlite-driver.js'

const SUPPORTED = ['sqlite', 'postgres', 'mongoose']

/** Payload has no hook for its own end or for a hot reload, but both pass through these two methods. */
function followConnection(adapter: BaseDatabaseAdapter, payload: Payload): void {
  const { connect, destroy } = adapter
  adapter.connect = async (options) => {
    await connect?.call(adapter, options)
    const previous = runtimeOf(payload)
    await previous?.stop()
    const runtime = attachRuntime(payload, openDatabase(adapter, connect))
    if (previous?.started) await runtime?.start()
  }
  adapter.destroy = async () => {
    await runtimeOf(payload)?.stop()
    await destroy?.call(adapter)
  }
}

/** Nor has it a hook that follows a commit. */
function followTransactions(adapter: BaseDatabaseAdapter, payload: Payload): void {
  const { commitTransaction, rollbackTransaction } = adapter
  adapter.commitTransaction = async (pending) => {
    const id = await pending
    const commit = (): Promise<void> => commitTransaction.call(adapter, id)
    return runtimeOf(payload)?.outbox.commit(id, commit) ?? commit()
  }
  adapter.rollbackTransaction = async (pending) => {
    const id = await pending
    runtimeOf(payload)?.outbox.discard(id)
    return rollbackTransaction.call(adapter, id)
  }
}

interface WriteArgs {
  collection?: string
  slug?: string
  id?: string | number
  data?: { _status?: unknown }
  req?: object
}

function followWrites(adapter: BaseDatabaseAdapter, payload: Payload): void {
  const methods = adapter as unknown as Record<string, (args: WriteArgs) => Promise<unknown>>
  for (const name of ['create', 'updateOne', 'createGlobal', 'updateGlobal']) {
    const write = methods[name]!
    methods[name] = (args) => {
      const runtime = runtimeOf(payload)
      const collection = args.collection ?? globalTypeId(args.slug ?? '')
      if (!runtime?.core.watches(collection)) return write.call(adapter, args)
      const id = args.collection ? args.id : SINGLE_ID
      const publisher = args.data?._status === 'draft' ? undefined : args.req
      return runtime.writes.track({ collection, id, publisher }, () => write.call(adapter, args))
    }
  }
}

/** Gives Payload's database adapter the plugin's tables, and ties the plugin's life to it. */
export function extendAdapter<Adapter extends BaseDatabaseAdapter>(
  adapter: Adapter,
  payload: Payload,
): Adapter {
  if (!SUPPORTED.includes(adapter.name) || (adapter.name === 'sqlite' && !('clientConfig' in adapter)))
    throw new Error(
      `headless-sitemaps works with Payload's SQLite, PostgreSQL and MongoDB adapters, not with ${adapter.packageName}.`,
    )
  if (adapter.name !== 'mongoose') addTables(adapter as unknown as SchemaAdapter)
  if (adapter.name === 'sqlite') waitForOtherProcesses(adapter as unknown as SqliteAdapter)
  if (adapter.name === 'postgres') reportLostCommits(adapter)
  followConnection(adapter, payload)
  followTransactions(adapter, payload)
  followWrites(adapter, payload)
  return adapter
}
