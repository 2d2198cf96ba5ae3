const settings = require('../settings.cjs')

module.exports = () => {
  const { options, graphql } = settings()
  return {
    sitemaps: { enabled: options !== null, resolve: '../plugin', config: options ?? {} },
    graphql: { enabled: Boolean(graphql), config: { landingPage: false } },
    'users-permissions': { config: { jwtSecret: 'test-secret' } },
  }
}
