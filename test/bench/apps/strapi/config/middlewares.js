module.exports = [
  'strapi::errors',
  'strapi::security',
  'strapi::cors',
  'strapi::compression',
  'strapi::query',
  { name: 'strapi::body', config: { jsonLimit: '10mb' } },
  'strapi::session',
  'strapi::favicon',
  'strapi::public',
]
