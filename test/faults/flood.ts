/** A request that finds no page, with a name or a host that no other has. */
export function strayRequest(index: number): { path: string; host: string } {
  const paths = [
    `sitemap-products-${index + 1000}.xml`,
    `sitemap-${index + 1000}.txt`,
    `lastmod?url=/nowhere-${index}`,
    `site-${index}/sitemap.xml`,
    `${index}.php`,
    'sitemap.xml',
    'cron',
  ]
  return { path: paths[index % paths.length]!, host: `host-${index}.example.com` }
}

/** Sends the requests from `from` up to `to`, many at once, and gives their statuses. */
export async function flood(
  from: number,
  to: number,
  send: (index: number) => Promise<number>,
): Promise<number[]> {
  const statuses = new Set<number>()
  let next = from
  const client = async (): Promise<void> => {
    while (next < to) statuses.add(await send(next++))
  }
  await Promise.all(Array.from({ length: 50 }, client))
  return [...statuses].sort()
}
