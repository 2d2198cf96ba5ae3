import { mkdir } from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { AxeBuilder } from '@axe-core/playwright'
import { chromium, type Page } from 'playwright-core'
import { stillness } from './gestures.js'

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

export interface Session {
  page: Page
  /** Console errors, uncaught exceptions and requests for other machines, since this was last emptied. */
  complaints: string[]
  close(): Promise<void>
}

/** Brings races out: scripts run slowly, and answers come late and out of order. */
async function slowDown(page: Page): Promise<void> {
  const devTools = await page.context().newCDPSession(page)
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: 3 })
  await page.route('**', async (route) => {
    if (route.request().resourceType() === 'fetch') await sleep(Math.random() * 800)
    await route.fallback()
  })
}

/** A browser that reaches loopback only. */
export async function openBrowser(executablePath: string): Promise<Session> {
  const browser = await chromium.launch({ executablePath, args: QUIET })
  const context = await browser.newContext({ viewport: { width: 1440, height: 1200 }, locale: 'en-GB' })
  context.setDefaultTimeout(45_000)
  const complaints: string[] = []
  await context.route(
    ({ hostname }) => !['localhost', '127.0.0.1'].includes(hostname),
    (route) => {
      complaints.push(`Asked for ${route.request().url()}`)
      return route.abort()
    },
  )
  // The list of loaded files otherwise ends at 250.
  await context.addInitScript(() => performance.setResourceTimingBufferSize(10_000))
  const page = await context.newPage()
  if (process.env.SLOW_BROWSER) await slowDown(page)
  page.on('pageerror', (error) => complaints.push(String(error.stack)))
  page.on('console', (message) => {
    if (message.type() === 'error') complaints.push(`${message.text()} (${message.location().url})`)
  })
  return { page, complaints, close: () => browser.close() }
}

/** What axe finds serious or critical in our parts of the page. */
export async function seriousViolations(page: Page): Promise<string[]> {
  // Half-way through a fade, text has too little contrast.
  await stillness(page)
  const { violations } = await new AxeBuilder({ page }).include('.sitemaps').analyze()
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
    )
}

/** Saves a screenshot into the folder that SCREENSHOTS names, if it is set. */
export async function photograph(page: Page, name: string, height?: number): Promise<void> {
  const folder = process.env.SCREENSHOTS
  if (!folder) return
  await mkdir(folder, { recursive: true })
  // Strapi scrolls inside its frame, so a long page needs a tall window.
  const usual = page.viewportSize()!
  if (height) await page.setViewportSize({ ...usual, height })
  await page.screenshot({ path: path.join(folder, `${name}.png`), animations: 'disabled' })
  if (height) await page.setViewportSize(usual)
}

/** Those of our class names that are in the scripts which the page has loaded. */
export async function loadedParts(page: Page, parts: string[]): Promise<string[]> {
  return page.evaluate(async (names) => {
    const scripts = performance.getEntriesByType('resource').filter(({ name }) => /\.js(\?|$)/.test(name))
    const code = await Promise.all(scripts.map(async ({ name }) => (await fetch(name)).text()))
    return names.filter((name) => code.some((text) => text.includes(name)))
  }, parts)
}
