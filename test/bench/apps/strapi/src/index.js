const { actions } = require('./actions.js')
const peers = require('./peers.js')

module.exports = {
  register({ strapi }) {
    strapi.server.router.post('/bench/:action', async (ctx) => {
      ctx.type = 'json'
      ctx.body = JSON.stringify((await actions[ctx.params.action](strapi, ctx.request.body.input)) ?? null)
    })
  },

  async bootstrap({ strapi }) {
    strapi.startedAt = Date.now()
    const locales = strapi.plugin('i18n').service('locales')
    if (!(await locales.findByCode('de'))) await locales.create({ code: 'de', name: 'German' })
    await peers[JSON.parse(process.env.BENCH_SETTINGS).plugin]?.(strapi)
  },
}
