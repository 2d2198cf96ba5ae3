const settings = require('../settings.cjs')

module.exports = () => ({
  host: '127.0.0.1',
  port: settings().port,
  url: `http://127.0.0.1:${settings().port}`,
  app: { keys: ['test-key-1', 'test-key-2'] },
  logger: { config: { level: 'error' }, updates: { enabled: false }, startup: { enabled: false } },
})
