import { useQueryParams } from '@strapi/strapi/admin'

/** The locale of the list or the document that is open. Undefined for the default one. */
export function useContentLocale(): string | undefined {
  const [{ query }] = useQueryParams<{ plugins?: { i18n?: { locale?: string } } }>()
  return query.plugins?.i18n?.locale
}
