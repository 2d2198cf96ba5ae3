module.exports = ({ env }) => {
  const { plugin, options, collection } = env.json('BENCH_SETTINGS')
  return {
    'users-permissions': { config: { jwtSecret: 'bench' } },
    sitemaps: {
      enabled: plugin === 'ours',
      resolve: './plugin',
      config: { ...options, collections: { 'api::post.post': collection } },
    },
    webtools: { enabled: plugin === 'webtools' },
    'webtools-addon-sitemap': { enabled: plugin === 'webtools', config: { xsl: false } },
    'strapi-5-sitemap-plugin': { enabled: plugin === 'strapi-5-sitemap-plugin' },
  }
}
