import { createClient, type Client } from '@libsql/client'

/** Strapi fills these again at a start, and its plugins' settings too. They would make up most of the dump. */
const LEFT_EMPTY = /^(admin_|up_|strapi_(api_token|database_schema|workflows))/
const STRAPI_SETTINGS = 'strapi_core_store_settings'

async function withFile<T>(file: string, work: (client: Client) => Promise<T>): Promise<T> {
  const client = createClient({ url: `file:${file}` })
  return work(client).finally(() => client.close())
}

export function dump(file: string): Promise<string> {
  return withFile(file, async (client) => {
    const values = async (sql: string): Promise<string[]> =>
      (await client.execute(sql)).rows.map((row) => String(row[0]))
    // It names the machine that made the dump.
    await client.execute(
      `UPDATE sitemaps_state SET value = json_set(value, '$.owner', NULL) WHERE id = 'sync'`,
    )
    if ((await values(`SELECT name FROM sqlite_master`)).includes(STRAPI_SETTINGS))
      await client.execute(
        `DELETE FROM ${STRAPI_SETTINGS} WHERE key GLOB 'plugin_content_manager_*' OR key GLOB 'plugin_users-permissions_*'`,
      )
    const own = `FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'`
    const statements = await values(`SELECT sql ${own} ORDER BY type DESC, name`)
    for (const table of await values(`SELECT name ${own} AND type = 'table' ORDER BY name`)) {
      if (LEFT_EMPTY.test(table)) continue
      const columns = await values(`SELECT 'quote("' || name || '")' FROM pragma_table_info('${table}')`)
      for (const row of await values(`SELECT ${columns.join(` || ', ' || `)} FROM "${table}"`))
        statements.push(`INSERT INTO "${table}" VALUES (${row})`)
    }
    return ['PRAGMA foreign_keys = off', 'BEGIN', ...statements, 'COMMIT', ''].join(';\n')
  })
}

export function restore(file: string, sql: string): Promise<void> {
  return withFile(file, (client) => client.executeMultiple(sql))
}
