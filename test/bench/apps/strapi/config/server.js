module.exports = ({ env }) => ({
  host: '127.0.0.1',
  port: env.int('PORT'),
  url: 'https://cms.example.com',
  app: { keys: ['bench-1', 'bench-2'] },
  logger: { config: { level: 'warn' }, updates: { enabled: false }, startup: { enabled: false } },
})
