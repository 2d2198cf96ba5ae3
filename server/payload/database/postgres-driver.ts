import type { EventEmitter } from 'node:events'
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

const GUARDED = Symbol.for('headless-sitemaps.guarded')

/** A lost connection also fails its query. As an event that nobody hears, it would end the process. */
function ignoreErrorEvents(emitter: EventEmitter & { [GUARDED]?: true }): boolean {
  if (emitter[GUARDED]) return false
  emitter[GUARDED] = true
  emitter.on('error', () => {})
  return true
}

export function createPostgresDriver(adapter: PostgresAdapter): SqlDriver {
  const pool = adapter.pool ?? adapter.drizzle.$client
  if (ignoreErrorEvents(pool)) pool.on('acquire', ignoreErrorEvents)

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
