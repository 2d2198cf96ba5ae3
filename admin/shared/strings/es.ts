export const es = { title: 'Sitemaps' }
