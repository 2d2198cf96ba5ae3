import { expect, it } from 'vitest'
import { loadedParts } from './browser.js'
import { describeJourney } from './journey.js'
import { startPayloadDriver } from './payload-driver.js'

describeJourney('payload', startPayloadDriver, (current) => {
  it('loads the panel’s and the dashboard’s code only where each is shown', async () => {
    const { driver, page } = current()
    async function partsAt(path: string, ready: string): Promise<string[]> {
      await page.goto(driver.adminUrl + path)
      await page.locator(ready).first().waitFor()
      return loadedParts(page, ['sitemaps-panel', 'sitemaps-dashboard', 'sitemaps-bulk-bar'])
    }
    expect(await partsAt('/collections/posts', '.nav--nav-hydrated')).toEqual([])
    expect(await partsAt('/globals/contact', '.sitemaps-panel .sitemaps-link')).toEqual(['sitemaps-panel'])
    expect(await partsAt('/sitemaps', '.sitemaps-figures')).toEqual(['sitemaps-dashboard'])
  })

  it('sends a visitor from the dashboard to the login', async () => {
    const { driver, page } = current()
    await page.context().clearCookies()
    await page.goto(`${driver.adminUrl}/sitemaps`)
    await page.waitForURL(({ href }) => href.startsWith(`${driver.adminUrl}/login?redirect=`))
    expect(await page.locator('.sitemaps').count()).toBe(0)
  })
})
