import { expect, it } from 'vitest'
import { describeJourney } from './journey.js'
import { startPayloadDriver } from './payload-driver.js'

describeJourney('payload', startPayloadDriver, (current) => {
  it('loads the panel’s and the dashboard’s code only where each is shown', async () => {
    const { driver, page } = current()
    async function partsAt(path: string, ready: string): Promise<string[]> {
      await page.goto(`${driver.siteUrl}/admin${path}`)
      await page.locator(ready).first().waitFor()
      const code = await page.evaluate(async () => {
        const scripts = performance.getEntriesByType('resource').filter(({ name }) => /\.js(\?|$)/.test(name))
        return (await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()))).join()
      })
      return ['sitemaps-panel', 'sitemaps-dashboard', 'sitemaps-bulk-bar'].filter((part) =>
        code.includes(part),
      )
    }
    expect(await partsAt('/collections/posts', '.nav--nav-hydrated')).toEqual([])
    expect(await partsAt('/globals/contact', '.sitemaps-panel .sitemaps-link')).toEqual(['sitemaps-panel'])
    expect(await partsAt('/sitemaps', '.sitemaps-figures')).toEqual(['sitemaps-dashboard'])
  })

  it('sends a visitor from the dashboard to the login', async () => {
    const { driver, page } = current()
    await page.context().clearCookies()
    await page.goto(`${driver.siteUrl}/admin/sitemaps`)
    await page.waitForURL(/\/admin\/login\?redirect=/)
    expect(await page.locator('.sitemaps').count()).toBe(0)
  })
})
