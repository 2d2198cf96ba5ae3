export const SITE_NAME = 'Ridgeline'
export const SITE_URL = process.env.SITE_URL || `http://localhost:${process.env.PORT || 3000}`

export const LOCALES = ['en', 'de'] as const
export type Locale = (typeof LOCALES)[number]

export const WORDS = {
  en: { blog: 'Blog', contact: 'Contact', latest: 'From the blog', updated: 'Updated' },
  de: { blog: 'Blog', contact: 'Kontakt', latest: 'Aus dem Blog', updated: 'Aktualisiert' },
}
