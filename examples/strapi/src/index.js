const { seed } = require('./seed')

module.exports = {
  async bootstrap({ strapi }) {
    if (!(await strapi.service('admin::user').exists())) await seed(strapi)
  },
}
