export const en = { title: 'Sitemaps' }
