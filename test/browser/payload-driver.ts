import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import type { Page } from 'playwright-core'
import { expect, vi } from 'vitest'
import { freePort } from '../support/free-port.js'
import type { Driver, Post } from './driver.js'

/** PAYLOAD_BUILD names a copy of the example that is built already. */
const EXAMPLE = process.env.PAYLOAD_BUILD ?? path.resolve(import.meta.dirname, '../../examples/payload')
const NEXT = path.join(EXAMPLE, 'node_modules/next/dist/bin/next')

async function serveExample(): Promise<{ origin: string; stop(): Promise<void> }> {
  const folder = await mkdtemp(path.join(tmpdir(), 'sitemaps-browser-'))
  const port = await freePort()
  const origin = `http://127.0.0.1:${port}`
  const env = {
    ...process.env,
    NODE_ENV: 'production',
    NEXT_TELEMETRY_DISABLED: '1',
    SITE_URL: origin,
    DATABASE_URL: `file:${path.join(folder, 'site.db')}`,
    MEDIA_DIR: path.join(folder, 'media'),
  } as const
  if (!process.env.PAYLOAD_BUILD)
    await promisify(execFile)(process.execPath, [NEXT, 'build'], { cwd: EXAMPLE, env })
  const args = [NEXT, 'start', '--hostname', '127.0.0.1', '--port', String(port)]
  const server = spawn(process.execPath, args, { cwd: EXAMPLE, env, stdio: ['ignore', 'ignore', 'inherit'] })
  const ended = once(server, 'exit')
  async function stop(): Promise<void> {
    server.kill('SIGKILL')
    await ended
    await rm(folder, { recursive: true, force: true })
  }
  try {
    await vi.waitFor(async () => expect((await fetch(`${origin}/sitemap.xml`)).status).toBe(200), {
      timeout: 240_000,
      interval: 500,
    })
  } catch (error) {
    await stop()
    throw error
  }
  return { origin, stop }
}

async function typeBody(page: Page, paragraphs: string[]): Promise<void> {
  const editor = page.locator('[data-lexical-editor="true"]')
  // The editor learns of a selection a moment later, so a key may come too soon.
  await vi.waitFor(
    async () => {
      await editor.press('ControlOrMeta+A')
      await editor.press('Backspace')
      expect(await editor.locator('p').allTextContents()).toEqual([''])
    },
    { timeout: 45_000 },
  )
  for (const [index, paragraph] of paragraphs.entries()) {
    if (index > 0) await page.keyboard.press('Enter')
    await page.keyboard.insertText(paragraph)
  }
}

async function fillIn(page: Page, { title, slug, body }: Post): Promise<void> {
  // The panel's first request shows that the form has come alive.
  await page
    .locator('.sitemaps-panel')
    .getByRole('button', { name: /^Videos/ })
    .waitFor()
  await page.locator('#field-title').fill(title)
  await page.locator('#field-slug').fill(slug)
  await typeBody(page, [body])
  await page.waitForRequest(
    (request) => request.url().endsWith('/preview') && Boolean(request.postData()?.includes(body)),
  )
}

async function pickImage(page: Page): Promise<void> {
  await page.locator('.list-drawer tbody tr').first().getByRole('button').first().click()
  await page.locator('.list-drawer').waitFor({ state: 'detached' })
}

export async function startPayloadDriver(): Promise<Driver> {
  const { origin, stop } = await serveExample()
  const setCookie = (page: Page, name: string, value: string) =>
    page.context().addCookies([{ name, value, url: origin }])
  return {
    siteUrl: origin,
    postUrl: (slug, locale) => `${origin}/${locale}/blog/${slug}`,
    typeBody,
    pickImage,
    stop,

    async logIn(page) {
      const data = JSON.parse(await readFile(path.join(EXAMPLE, 'src/seed/admin.json'), 'utf8'))
      expect((await page.request.post(`${origin}/api/users/login`, { data })).ok()).toBe(true)
    },

    async writePost(page, post) {
      await page.goto(`${origin}/admin/collections/posts/create?locale=en`)
      await fillIn(page, post)
      await page.getByRole('button', { name: 'Choose from existing' }).click()
      await pickImage(page)
    },

    async translatePost(page, post) {
      await page.locator('.localizer button').first().click()
      await page.locator('button:has([data-locale="de"])').click()
      await page.locator('.sitemaps-panel').getByText('no published content of its own').waitFor()
      await fillIn(page, post)
    },

    async publish(page) {
      const saved = page.waitForResponse(
        (response) => /\/api\/posts(\/\d+)?\?/.test(response.url()) && response.request().method() !== 'GET',
      )
      await page.locator('#action-save').click()
      expect((await saved).ok()).toBe(true)
      await page.waitForURL(/\/posts\/\d+/)
      await page.locator('#action-save:disabled').waitFor()
      await page.locator('#field-title:enabled').waitFor()
    },

    hasChanges: (page) => page.locator('#action-save').isEnabled(),

    async openBulkDialog(page, title) {
      await page.goto(`${origin}/admin/collections/posts?locale=en`)
      await page.getByRole('row').filter({ hasText: title }).getByRole('checkbox').check()
      await page.getByRole('button', { name: 'Sitemap: 1 selected' }).click()
    },

    async openDashboard(page) {
      await page.goto(`${origin}/admin`)
      await page.locator('.nav--nav-hydrated').waitFor({ state: 'attached' })
      if (!(await page.locator('.nav--nav-open').isVisible()))
        await page.locator('.template-default__nav-toggler').click()
      await page.getByRole('link', { name: 'Sitemaps' }).click()
    },

    setTheme: (page, theme) => setCookie(page, 'payload-theme', theme),
    setLanguage: (page, language) => setCookie(page, 'payload-lng', language),
  }
}
