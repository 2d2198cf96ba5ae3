module.exports = ({ env }) => {
  const url = new URL(env.json('BENCH_SETTINGS').databaseUrl)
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
  return { connection: { client: url.protocol === 'mysql:' ? 'mysql' : 'postgres', connection } }
}
