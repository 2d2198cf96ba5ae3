/**
 * The text of a robots.txt with a Sitemap line for each address that it does not name yet. Its rules stay
 * as they are.
 *
 * @example addSitemapsToRobots('User-agent: *\nDisallow: /cart', 'https://example.com/sitemap.xml')
 */
export function addSitemapsToRobots(robots: string, sitemaps: string | readonly string[]): string {
  const lines = robots.trim().split(/\r\n?|\n/)
  const named = new Set(lines.map((line) => /^\s*sitemap\s*:\s*([^\s#]+)/i.exec(line)?.[1]))
  const wanted = [sitemaps].flat().map((address) => {
    if (!/^\s*https?:\/\//i.test(address))
      throw new TypeError(
        `A Sitemap line needs an address that starts with https:// or http://, got "${address}".`,
      )
    return new URL(address).href
  })
  const added = [...new Set(wanted)].filter((url) => !named.has(url)).map((url) => `Sitemap: ${url}`)
  return `${[lines.join('\n'), added.join('\n')].filter(Boolean).join('\n\n')}\n`
}
