export const de = { title: 'Sitemaps' }
