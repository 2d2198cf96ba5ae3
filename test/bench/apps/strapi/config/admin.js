module.exports = {
  autoOpen: false,
  serveAdminPanel: false,
  auth: { secret: 'bench', sessions: { maxRefreshTokenLifespan: 86400, maxSessionLifespan: 86400 } },
  apiToken: { salt: 'bench' },
  transfer: { token: { salt: 'bench' } },
  secrets: { encryptionKey: 'bench' },
  rateLimit: { enabled: false },
  ai: { enabled: false },
}
