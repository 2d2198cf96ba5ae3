export const fr = { title: 'Sitemaps' }
