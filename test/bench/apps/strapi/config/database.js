module.exports = ({ env }) => {
  const { databaseUrl, plugin } = env.json('BENCH_SETTINGS')
  const url = new URL(databaseUrl)
  if (url.protocol === 'file:')
    return {
      connection: {
        client: 'sqlite',
        connection: { filename: decodeURI(url.pathname) },
        useNullAsDefault: true,
      },
    }
  const connection = {
    host: url.hostname,
    port: Number(url.port) || undefined,
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    database: url.pathname.slice(1),
  }
  if (url.protocol !== 'mysql:') return { connection: { client: 'postgres', connection } }
  // Under MySQL's default isolation, Webtools' saves deadlock with themselves.
  const afterCreate = (session, done) =>
    void session.query('SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED', (error) =>
      done(error, session),
    )
  return {
    connection: { client: 'mysql', connection, ...(plugin === 'webtools' && { pool: { afterCreate } }) },
  }
}
