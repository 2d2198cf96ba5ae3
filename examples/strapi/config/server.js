module.exports = ({ env }) => {
  const port = env.int('PORT', 1337)
  return {
    // The secrets below are public, so the example listens on this machine only.
    host: '127.0.0.1',
    port,
    // The plugin takes the origin of uploads from here.
    url: env('PUBLIC_URL', `http://localhost:${port}`),
    app: { keys: env.array('APP_KEYS', ['example-key-1', 'example-key-2']) },
    logger: { updates: { enabled: false } },
  }
}
