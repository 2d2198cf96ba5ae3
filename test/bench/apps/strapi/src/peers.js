// Each peer's settings, as its admin screens would store them.
const SITE = 'https://www.example.com'
const POST = 'api::post.post'
const LOCALES = ['en', 'de']

async function webtools(strapi) {
  const patterns = strapi.documents('plugin::webtools.url-pattern')
  if ((await patterns.count()) === 0)
    for (const locale of LOCALES)
      await patterns.create({
        data: { pattern: `/${locale}/blog/[slug]`, contenttype: POST, languages: [locale] },
      })
  const language = { priority: '0.5', changefreq: 'monthly', includeLastmod: true }
  const sitemap = {
    hostname: SITE,
    includeHomepage: false,
    excludeDrafts: true,
    defaultLanguageUrlType: 'default-locale',
    hostname_overrides: {},
    languageFilter: 'off',
    contentTypes: { [POST]: { languages: { en: language, de: language } } },
    customEntries: {},
  }
  await strapi
    .store({ environment: '', type: 'plugin', name: 'sitemap' })
    .set({ key: 'settings', value: { version: '1.3.1', sitemaps: { default: sitemap } } })
}

async function strapi5SitemapPlugin(strapi) {
  const id = 'strapi-5-sitemap-plugin'
  const options = strapi.documents(`plugin::${id}.${id}-option`)
  if (await options.findFirst()) return
  // A file for each locale, to stay within 50,000 URLs.
  const sitemapDefinitions = []
  for (const locale of LOCALES) {
    const data = {
      type: 'post',
      langcode: locale,
      pattern: `/${locale}/blog/[slug]`,
      priority: 0.5,
      frequency: 'monthly',
      lastModified: 'true',
      thumbnail: 'hero',
    }
    const row = await strapi.db.query(`plugin::${id}.${id}-content-type`).create({ data })
    sitemapDefinitions.push({ name: locale, collectionTypeConfigIds: [row.id] })
  }
  await options.create({ data: { baseUrl: SITE, useSitemapIndex: true, sitemapDefinitions } })
  const role = await strapi.db.query('plugin::users-permissions.role').findOne({ where: { type: 'public' } })
  for (const action of ['getSitemap', 'getSitemapBySlug'])
    await strapi.db
      .query('plugin::users-permissions.permission')
      .create({ data: { action: `plugin::${id}.controller.${action}`, role: role.id } })
}

module.exports = { webtools, 'strapi-5-sitemap-plugin': strapi5SitemapPlugin }
