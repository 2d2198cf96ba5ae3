/** Whether `url` is `base` or lies below it. A final slash on `base` makes no difference. */
export function isUnder(url: string, base: string): boolean {
  const root = base.replace(/\/$/, '')
  return url === root || url.startsWith(`${root}/`) || url.startsWith(`${root}?`)
}
