// The test host writes settings.json, so that Strapi's own commands can run on the app too.
// In the host's process the plugin's options come by another way, since they may hold functions.
const { readFileSync } = require('node:fs')
const path = require('node:path')

module.exports = () => ({
  ...JSON.parse(readFileSync(path.join(__dirname, 'settings.json'), 'utf8')),
  ...globalThis.strapiTestSettings,
})
