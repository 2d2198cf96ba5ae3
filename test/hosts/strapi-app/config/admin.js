module.exports = {
  autoOpen: false,
  serveAdminPanel: false,
  auth: { secret: 'test-secret', sessions: { maxRefreshTokenLifespan: 86400, maxSessionLifespan: 86400 } },
  apiToken: { salt: 'test-salt' },
  transfer: { token: { salt: 'test-salt' } },
  secrets: { encryptionKey: 'test-key' },
  rateLimit: { enabled: false },
  ai: { enabled: false },
}
