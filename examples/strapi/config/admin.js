module.exports = ({ env }) => ({
  autoOpen: false,
  auth: {
    secret: env('ADMIN_JWT_SECRET', 'example-secret'),
    sessions: { maxRefreshTokenLifespan: 30 * 86400, maxSessionLifespan: 86400 },
  },
  apiToken: { salt: env('API_TOKEN_SALT', 'example-salt') },
  transfer: { token: { salt: env('TRANSFER_TOKEN_SALT', 'example-salt') } },
  secrets: { encryptionKey: env('ENCRYPTION_KEY', 'example-key') },
  flags: { nps: false, promoteEE: false },
  ai: { enabled: false },
})
