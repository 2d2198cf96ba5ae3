const path = require('node:path')

module.exports = ({ env }) => {
  const url = env('DATABASE_URL', '')
  if (url.startsWith('postgres'))
    return { connection: { client: 'postgres', connection: { connectionString: url } } }
  if (url.startsWith('mysql')) return { connection: { client: 'mysql', connection: { uri: url } } }
  const filename = path.resolve(env('DATABASE_FILENAME', '.tmp/data.db'))
  return { connection: { client: 'sqlite', connection: { filename }, useNullAsDefault: true } }
}
