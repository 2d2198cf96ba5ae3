import type { EventEmitter } from 'node:events'
import type { BaseDatabaseAdapter } from 'payload'
import type { Pool } from 'pg'
import type { SqlDriver } from '../../store/sql-store.js'

export interface PostgresAdapter {
  schemaName?: string
  /** Vercel's adapter keeps its pool only in drizzle. */
  pool?: Pool
  drizzle: { $client: Pool }
}

// The server ends the transaction of a paused process, which would else keep the lease's row locked.
const BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'"

// Under a shared symbol, since the pool outlives a hot reload of this module.
const HEARD = Symbol.for('headless-sitemaps.errors')

type Heard = EventEmitter & { [HEARD]?: { error?: Error } }

/** A lost connection also fails its query. As an event that nobody hears, it would end the process. */
function hearErrors(emitter: Heard): boolean {
  if (emitter[HEARD]) return false
  const heard: { error?: Error } = (emitter[HEARD] = {})
  emitter.on('error', (error: Error) => (heard.error = error))
  return true
}

/** Payload takes a failed commit for a success. The process now survives one, so it must say so. */
export function reportLostCommits(adapter: BaseDatabaseAdapter): void {
  const { commitTransaction } = adapter
  adapter.commitTransaction = async (pending) => {
    const id = await pending
    const transaction = adapter.sessions?.[id]?.db as { session?: { client?: Heard } } | undefined
    await commitTransaction.call(adapter, id)
    const cause = transaction?.session?.client?.[HEARD]?.error
    if (cause) throw new Error('The connection to the database was lost during the save.', { cause })
  }
}

export function createPostgresDriver(adapter: PostgresAdapter): SqlDriver {
  const pool = adapter.pool ?? adapter.drizzle.$client
  if (hearErrors(pool)) pool.on('acquire', hearErrors)

  return {
    dialect: 'postgres',
    schema: adapter.schemaName,
    numberedParameters: true,

    async query({ sql, parameters }) {
      const { rows, rowCount } = await pool.query(sql, parameters)
      return { rows, changed: rowCount ?? 0 }
    },

    async batch(statements) {
      const client = await pool.connect()
      let broken = false
      try {
        await client.query(BEGIN)
        for (const { sql, parameters } of statements) await client.query(sql, parameters)
        await client.query('COMMIT')
      } catch (error) {
        await client.query('ROLLBACK').catch(() => (broken = true))
        throw error
      } finally {
        client.release(broken)
      }
    },
  }
}
