import { randomBytes } from 'node:crypto'
import path from 'node:path'
import { databaseServer } from '../support/needs.js'
import { requireFromStrapi } from './strapi-folder.js'

export type StrapiDatabase = 'sqlite' | 'postgres' | 'mysql'

export interface Database {
  /** A file's path on SQLite. */
  url: string
  drop(): Promise<void>
}

export async function createDatabase(
  kind: StrapiDatabase,
  folder: string,
  schema?: string,
): Promise<Database> {
  if (kind === 'sqlite') return { url: path.join(folder, 'data.db'), drop: async () => {} }
  const server = databaseServer(kind)
  if (!server) throw new Error(`There is no ${kind} server to test on.`)
  async function run(sql: string, connection = server): Promise<void> {
    const knex = requireFromStrapi('knex')({ client: kind === 'mysql' ? 'mysql2' : 'pg', connection })
    await knex.raw(sql).finally(() => knex.destroy())
  }
  const name = `sitemaps_strapi_${randomBytes(6).toString('hex')}`
  await run(`CREATE DATABASE ${name}`)
  const url = Object.assign(new URL(server), { pathname: `/${name}` }).href
  if (schema) await run(`CREATE SCHEMA ${schema}`, url)
  return {
    url,
    drop: () => run(`DROP DATABASE ${name}${kind === 'postgres' ? ' WITH (FORCE)' : ''}`),
  }
}

/** Strapi's `database.connection`. */
export function connectionOf(kind: StrapiDatabase, address: string, schema?: string): object {
  if (kind === 'sqlite') return { client: kind, connection: { filename: address }, useNullAsDefault: true }
  const url = new URL(address)
  const connection = {
    host: url.hostname,
    port: Number(url.port) || undefined,
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    database: url.pathname.slice(1),
    ...(schema && { schema }),
  }
  return { client: kind, connection }
}

async function pluginTables(strapi: any): Promise<string[]> {
  const tables: string[] = await strapi.db.dialect.schemaInspector.getTables()
  return tables.filter((name) => name.startsWith('sitemaps_'))
}

/** Removes all content, uploads and rows of the plugin. */
export async function emptyTables(strapi: any): Promise<void> {
  // Link tables follow by their foreign keys.
  const content = [...Object.keys(strapi.contentTypes), ...Object.keys(strapi.components)]
    .filter((uid) => uid.startsWith('api::') || uid === 'plugin::upload.file' || !uid.includes('::'))
    .map((uid) => strapi.db.metadata.get(uid).tableName)
  const tables = [...content, ...(await pluginTables(strapi))]
  await strapi.db.connection.transaction(async (trx: any) => {
    for (const table of tables) await trx(table).delete()
  })
}

/** Gives each of the plugin's tables triggers that refuse every write, and returns what removes them. */
export async function breakTables(strapi: any): Promise<() => Promise<void>> {
  const kind: StrapiDatabase = strapi.db.dialect.client
  const tables = await pluginTables(strapi)
  const run = async (statements: string[]) => {
    for (const sql of statements) await strapi.db.connection.raw(sql)
  }
  if (kind === 'postgres') {
    await run([
      `CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'broken on purpose'; END $$`,
      ...tables.map(
        (table) =>
          `CREATE TRIGGER refuse BEFORE INSERT OR UPDATE OR DELETE ON ${table} EXECUTE FUNCTION refuse()`,
      ),
    ])
    return () => run(['DROP FUNCTION refuse CASCADE'])
  }
  const refusal =
    kind === 'mysql'
      ? `SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'broken on purpose'`
      : `BEGIN SELECT RAISE(ABORT, 'broken on purpose'); END`
  const triggers = tables.flatMap((table) =>
    ['INSERT', 'UPDATE', 'DELETE'].map((verb) => ({ name: `refuse_${verb}_${table}`, verb, table })),
  )
  await run(
    triggers.map(
      ({ name, verb, table }) => `CREATE TRIGGER ${name} BEFORE ${verb} ON ${table} FOR EACH ROW ${refusal}`,
    ),
  )
  return () => run(triggers.map(({ name }) => `DROP TRIGGER ${name}`))
}
