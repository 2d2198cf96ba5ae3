import { MAX_URL_LENGTH } from '../limits.js'
import type { Options } from '../options/schema.js'
import { Unlisted } from '../sync/reasons.js'
import { absoluteUrl } from './encode.js'
import type { Site } from './sites.js'

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?=\/\/)|^(javascript|data|mailto|tel):/i
const FILE_NAME = /\.(x?html?|php|aspx?|pdf|xml|txt|json)$/i
const LANGUAGE_SEGMENT = /^[a-z]{2}([-_][a-z]{2,4})?$/i

export function isAbsolute(address: string): boolean {
  return HAS_SCHEME.test(address.trim())
}

/** Whether `url` is `base` or lies below it. A final slash on `base` makes no difference. */
export function isUnder(url: string, base: string): boolean {
  const root = base.replace(/\/$/, '')
  return url === root || url.startsWith(`${root}/`) || url.startsWith(`${root}?`)
}

/** What `[locale]` stands for. */
export function localePath(options: Options, locale: string, defaultLocale: string): string {
  if (!options.defaultLocalePrefix && locale === defaultLocale) return ''
  return (options.locales[locale] || undefined)?.path ?? locale
}

/** The front page's address in place of one that ends in the home slug: only a language prefix stays. */
export function homeAddress(address: string, prefix: string): string {
  const [first = '', ...rest] = address.split('/').filter(Boolean)
  const keepsFirst = rest.length > 0 && (first === prefix || LANGUAGE_SEGMENT.test(first))
  return keepsFirst ? `/${first}${address.endsWith('/') ? '/' : ''}` : ''
}

/**
 * A page's URL, from a path under its site or from an absolute address.
 * @throws Unlisted
 */
export function pageUrl(address: string, site: Site, { trailingSlash }: Options): string {
  const text = address.trim()
  const whole = absoluteUrl(isAbsolute(text) || text === '' ? text || site.url : `${site.url}/${text}`)
  if (!whole) throw new Unlisted('bad-url', { url: text.slice(0, 200) })
  if (!isUnder(whole, site.url)) throw new Unlisted('other-origin', { url: whole.slice(0, 200) })

  const [, path = '', query = ''] = /^([^?]*)(.*)$/.exec(whole.slice(site.url.length)) ?? []
  let tidy = path.replace(/\/{2,}/g, '/')
  if (trailingSlash !== undefined)
    tidy = tidy.replace(/\/$/, '') + (trailingSlash && !FILE_NAME.test(tidy) ? '/' : '')
  // The root of a host has one spelling, with the slash.
  const isHostRoot = tidy === '' && !site.url.includes('/', 'https://'.length)
  const url = site.url + (isHostRoot ? '/' : tidy) + query
  if (url.length > MAX_URL_LENGTH)
    throw new Unlisted('url-too-long', { length: url.length, limit: MAX_URL_LENGTH })
  return url
}

/** Whether an address, as an editor typed it, means this URL. A final slash makes no other page. */
export function meansUrl(typed: string, url: string): boolean {
  const bare = (address: string | null): string | undefined => address?.replace(/\/+(?=$|\?)/, '')
  const readings = [
    absoluteUrl(typed, url),
    absoluteUrl(`/${typed}`, url),
    absoluteUrl(`${new URL(url).protocol}//${typed}`),
  ]
  return readings.some((reading) => bare(reading) === bare(url))
}
