/** Where the CMS serves the sitemap files. */
export interface SitemapsSource {
  /** The address of the CMS, such as `https://cms.example.com`. */
  cmsUrl: string
  /** The CMS's API route. `/api` unless given. */
  apiRoute?: string
  /** With the `sites` option, the name of this site. */
  site?: string
}

/** The path of the folder that holds the files, with no final slash. */
export function filesPath({ apiRoute = '/api', site }: Omit<SitemapsSource, 'cmsUrl'>): string {
  return `/${[...apiRoute.split('/'), 'sitemaps', encodeURIComponent(site ?? '')].filter(Boolean).join('/')}`
}

/** The address of the folder that holds the files, with no final slash. */
export function filesAddress(source: SitemapsSource): string {
  if (!/^\s*https?:\/\/[^/?#\s]+[^?#]*$/i.test(source.cmsUrl))
    throw new TypeError(
      `cmsUrl: expected an address such as https://cms.example.com, got ${JSON.stringify(source.cmsUrl)}`,
    )
  return source.cmsUrl.trim().replace(/\/+$/, '') + filesPath(source)
}
