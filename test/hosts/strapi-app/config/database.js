const settings = require('../settings.cjs')

module.exports = () => ({ connection: settings().connection })
