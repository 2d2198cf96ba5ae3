import { mkdir } from 'node:fs/promises'
import path from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { chromium, type Page } from 'playwright-core'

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
  const page = await context.newPage()
  page.on('pageerror', (error) => complaints.push(String(error.stack)))
  page.on('console', (message) => {
    if (message.type() === 'error') complaints.push(`${message.text()} (${message.location().url})`)
  })
  return { page, complaints, close: () => browser.close() }
}

/** What axe finds serious or critical in our parts of the page. */
export async function seriousViolations(page: Page): Promise<string[]> {
  // Half-way through a fade, text has too little contrast.
  await page.waitForFunction(() =>
    document.getAnimations().every((animation) => !(animation instanceof CSSTransition)),
  )
  const { violations } = await new AxeBuilder({ page }).include('.sitemaps').analyze()
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
    )
}

/** Saves a screenshot into the folder that SCREENSHOTS names, if it is set. */
export async function photograph(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS
  if (!folder) return
  await mkdir(folder, { recursive: true })
  await page.screenshot({ path: path.join(folder, `${name}.png`), animations: 'disabled' })
}
