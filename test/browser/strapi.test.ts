import type { Page } from 'playwright-core'
import login from '../../examples/strapi/src/login.json' with { type: 'json' }
import type { Driver, Post } from './driver.js'
import { describeJourney } from './journey.js'
import { ADMIN_PATH, startExample } from './strapi-app.js'

const ARTICLES = 'content-manager/collection-types/api::article.article'

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })

async function typeBody(page: Page, paragraphs: string[]): Promise<void> {
  await page.locator('[data-slate-editor]').click()
  // The editor takes a key only once it has seen the selection that the last one made.
  for (const key of ['ControlOrMeta+a', 'Backspace']) await page.keyboard.press(key, { delay: 300 })
  for (const [index, paragraph] of paragraphs.entries()) {
    if (index > 0) await page.keyboard.press('Enter', { delay: 300 })
    await page.keyboard.insertText(paragraph)
  }
  await page.locator('input[name=title]').focus()
}

async function fillIn(page: Page, { title, slug, body }: Post): Promise<void> {
  await page.locator('input[name=slug]').fill(slug)
  await page.locator('input[name=title]').fill(title)
  await typeBody(page, [body])
  await page.locator('input[name=slug]').fill(slug)
}

async function pickImage(page: Page): Promise<void> {
  const library = page.getByRole('dialog').filter({ hasText: 'tulip.svg' })
  await library.getByRole('checkbox', { name: /tulip/ }).check()
  await library.getByRole('button', { name: 'Finish' }).click()
}

async function start(): Promise<Driver> {
  const { origin, stop } = await startExample()
  const admin = origin + ADMIN_PATH
  const remember = (page: Page, key: string, value: string) =>
    page.evaluate((item) => localStorage.setItem(item.key, item.value), { key, value })

  return {
    siteUrl: origin,
    postUrl: (slug, locale) => `${origin}${locale === 'en' ? '' : '/de'}/journal/${slug}`,
    // Strapi asks for features that are paid for or not set up.
    ownErrors: /404 .*\/(license-limit-information|ai-feature-config|ai-localization-jobs|preview\/url)/,
    typeBody,
    pickImage,
    stop,
    setTheme: (page, theme) => remember(page, 'STRAPI_THEME', theme),
    setLanguage: (page, language) => remember(page, 'strapi-admin-language', language),

    async logIn(page) {
      // Strapi draws its actions when idle, which a headless Chromium may never be. It then uses a timer instead.
      await page.addInitScript('window.requestIdleCallback = window.cancelIdleCallback = undefined')
      await page.goto(`${admin}/auth/login`)
      await page.locator('input[name=email]').fill(login.email)
      await page.locator('input[name=password]').fill(login.password)
      // Otherwise the token is kept in a cookie, whose path is /admin wherever the panel is.
      await page.getByRole('checkbox', { name: 'Remember me' }).check()
      await button(page, 'Login').click()
      await page.getByRole('link', { name: 'Sitemaps' }).waitFor()
    },

    async writePost(page, post) {
      await page.goto(`${admin}/${ARTICLES}/create?plugins[i18n][locale]=en`)
      await fillIn(page, post)
      await page.getByRole('button', { name: /add an asset/ }).click()
      await pickImage(page)
    },

    async translatePost(page, post) {
      await page.getByRole('combobox', { name: 'Locales' }).click()
      await page.getByRole('option', { name: /German/ }).click()
      await page.locator('input[name=title][value=""]').waitFor()
      await fillIn(page, post)
    },

    async publish(page) {
      const answered = page.waitForResponse(/\/actions\/publish/)
      await button(page, 'Publish').click()
      const response = await answered
      if (!response.ok()) throw new Error(`The publish failed: ${await response.text()}`)
      await page.getByRole('status', { name: 'published' }).first().waitFor()
      await button(page, 'Publish').and(page.locator(':disabled')).waitFor()
    },

    hasChanges: (page) => button(page, 'Save').isEnabled(),

    async openBulkDialog(page, title) {
      await page.goto(`${admin}/${ARTICLES}?plugins[i18n][locale]=en`)
      await page.getByRole('row').filter({ hasText: title }).getByRole('checkbox').check()
      await button(page, 'Sitemap').press('Enter')
    },

    async openDashboard(page) {
      await page.goto(admin)
      await page.getByRole('link', { name: 'Sitemaps' }).click()
    },
  }
}

describeJourney('strapi', start)
