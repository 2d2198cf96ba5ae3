const settings = require('../settings.cjs')

// Strapi's own migrations make knex say this dozens of times on MySQL.
const warn = (message) => String(message).includes('implicitly committed') || console.warn(message)

module.exports = () => ({ connection: { ...settings().connection, log: { warn } } })
