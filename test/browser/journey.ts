import { readFile } from 'node:fs/promises'
import type { Locator, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest'
import { crawl } from '../support/crawl.js'
import { program } from '../support/needs.js'
import { openBrowser, photograph, seriousViolations, type Session } from './browser.js'
import type { Driver } from './driver.js'

const TYPO =
  'The old mill stands by the river, and its wheel has turned evrey summer since the village was founded.'
const FIRST = TYPO.replace('evrey', 'every')
const SECOND =
  'This winter the millers replaced the axle with seasoned oak, so flour will be on sale again from April.'
const THIRD =
  'Guided tours start at the bridge on Saturdays, and children may try the hand quern in the yard.'
const POST = { title: 'The old mill', slug: 'the-old-mill', body: TYPO }
const GERMAN = { title: 'Die alte Mühle', slug: 'die-alte-muehle', body: 'Die alte Mühle steht am Fluss.' }
const PATIENT = { timeout: 45_000, interval: 250 }

/** An editor's work, in order: each step goes on from the last. `more` adds a host's own steps at the end. */
export function describeJourney(
  host: string,
  start: () => Promise<Driver>,
  more?: (current: () => { driver: Driver; page: Page }) => void,
): void {
  const chromium = program('chromium')

  describe.skipIf(!chromium)(`an editor on ${host}`, () => {
    let driver: Driver
    let session: Session
    let page: Page
    let editView: string

    beforeAll(async () => {
      driver = await start()
      session = await openBrowser(chromium!)
      page = session.page
      await driver.logIn(page)
    }, 900_000)
    afterEach(async ({ task }) => {
      if (task.result?.state === 'fail') await photograph(page, `${host} failed ${task.name}`)
      expect(session.complaints.splice(0).filter((text) => !driver.ownErrors?.test(text))).toEqual([])
    })
    afterAll(async () => {
      await session?.close()
      await driver?.stop()
    })

    const panel = () => page.locator('.sitemaps-panel')
    const dialog = () => page.getByRole('dialog').filter({ has: page.locator('.sitemaps') })
    const button = (scope: Locator, name: string | RegExp) => scope.getByRole('button', { name })
    const shows = (scope: Locator, text: string | RegExp) => scope.getByText(text).first().waitFor()
    const radio = (group: string, name: string, scope = panel()) =>
      scope
        .getByRole('group', { name: group })
        .or(scope.getByRole('radiogroup', { name: group }))
        .getByRole('radio', { name })
    const sitemap = () => crawl((name) => fetch(`${driver.siteUrl}/${name}`))
    const entry = async (slug = POST.slug, locale: 'en' | 'de' = 'en') =>
      (await sitemap()).pages.get(driver.postUrl(slug, locale))
    const lastmod = async () => (await entry())?.lastmod

    async function choose(control: Locator): Promise<void> {
      await control.press('Space')
      await expect.poll(() => control.isChecked(), PATIENT).toBe(true)
    }

    async function unfold(title: string): Promise<void> {
      const toggle = button(panel(), new RegExp(`^${title}`))
      if ((await toggle.getAttribute('aria-expanded')) !== 'true') await toggle.press('Enter')
    }

    async function inspect(name: string): Promise<void> {
      expect.soft(await seriousViolations(page)).toEqual([])
      await photograph(page, `${host}-${name}`)
    }

    /** Until the panel has the decision, which shows that the publish has been graded. */
    async function publishAndSee(decision: string): Promise<void> {
      await unfold('History')
      await driver.publish(page)
      await shows(panel().locator('ol > li').first(), decision)
    }

    it('publishes a post and finds it listed, among pages that all answer', async () => {
      await driver.writePost(page, POST)
      await driver.publish(page)
      await panel()
        .getByRole('link', { name: driver.postUrl(POST.slug, 'en') })
        .waitFor()
      editView = page.url()
      expect(await lastmod()).toBeDefined()
      for (const url of (await sitemap()).urls)
        expect((await fetch(url, { redirect: 'manual' })).status, url).toBe(200)
    })

    it('opens it and every section without marking it as changed', async () => {
      await page.goto(editView)
      await shows(panel(), 'Nothing visible has changed')
      for (const title of ['Images', 'Videos', 'Priority', 'History', 'XML']) await unfold(title)
      await shows(panel(), `<loc>${driver.postUrl(POST.slug, 'en')}</loc>`)
      await inspect('sections')
      expect(await driver.hasChanges(page)).toBe(false)
      await page.reload()
    })

    it('fixes a typo, and the date stays', async () => {
      const before = await lastmod()
      await driver.typeBody(page, [FIRST])
      await shows(panel(), 'This counts as a minor edit')
      await publishAndSee('spelling fix')
      expect(await lastmod()).toBe(before)
    })

    it('adds a paragraph, and the date moves', async () => {
      const before = await lastmod()
      await driver.typeBody(page, [FIRST, SECOND])
      await shows(panel(), 'Publishing will move the date')
      await inspect('panel')
      await publishAndSee('This winter')
      expect(Date.parse((await lastmod())!)).toBeGreaterThan(Date.parse(before!))
    })

    it('overrules the grader for one publish', async () => {
      const before = await lastmod()
      await driver.typeBody(page, [FIRST, SECOND, THIRD])
      await shows(panel().getByRole('status'), 'Guided tours')
      await choose(radio('Count the next publish as', 'Minor'))
      await publishAndSee('marked this edit as minor')
      expect(await lastmod()).toBe(before)
      await expect.poll(() => radio('Count the next publish as', 'Automatic').isChecked(), PATIENT).toBe(true)
    })

    it('excludes it and includes it again', async () => {
      const before = await lastmod()
      await choose(radio('In the sitemap', 'Exclude'))
      await driver.publish(page)
      await shows(panel(), 'An editor excluded this page')
      expect(await entry()).toBeUndefined()
      await choose(radio('In the sitemap', 'Include'))
      await driver.publish(page)
      await expect.poll(lastmod, PATIENT).toBe(before)
    })

    it('describes an image by keyboard alone, and later excludes it', async () => {
      await unfold('Images')
      await button(panel(), /^Describe/)
        .first()
        .press('Enter')
      const caption = dialog().getByLabel('Caption')
      await caption.waitFor()
      const focused = (target: Locator) => target.evaluate((element) => element === document.activeElement)
      async function tabTo(target: Locator): Promise<void> {
        for (let presses = 0; presses < 12 && !(await focused(target)); presses++)
          await page.keyboard.press('Tab')
        expect(await focused(target)).toBe(true)
      }
      await tabTo(caption)
      await page.keyboard.type('Wheel & <weir>')
      await tabTo(button(dialog(), 'Apply'))
      await page.keyboard.press('Enter')
      await expect.poll(() => focused(button(panel(), /^Describe/).first()), PATIENT).toBe(true)
      await driver.publish(page)
      await expect
        .poll(async () => (await entry())?.img, PATIENT)
        .toMatchObject([{ caption: 'Wheel & <weir>' }])

      await button(panel(), /^Exclude/)
        .first()
        .click()
      await driver.publish(page)
      await expect.poll(async () => (await entry())?.img, PATIENT).toEqual([])
    })

    it('adds a video, with errors beside their fields', async () => {
      await unfold('Videos')
      await button(panel(), 'Add a video').click()
      const input = (name: string) => dialog().getByRole('textbox', { name: new RegExp(`^${name}`) })
      await input('Title').fill('The wheel turns again')
      await input('Duration').fill('soon')
      await button(dialog(), 'Apply').click()
      await shows(dialog(), 'Must be from 1 second to 8 hours')
      expect(await input('Duration').getAttribute('aria-invalid')).toBe('true')
      await inspect('video-errors')

      await input('Duration').fill('1:30')
      await input('Description').fill('The first run with the new axle.')
      await input('Player URL').fill('https://player.example/embed/mill')
      await button(dialog(), 'Choose an image').click()
      await driver.pickImage(page)
      await expect.poll(() => input('Thumbnail').inputValue(), PATIENT).not.toBe('')
      await button(dialog(), /^Audience/).click()
      await dialog().getByRole('combobox', { name: 'Family friendly' }).press('ArrowDown')
      await page.getByRole('option', { name: 'Yes' }).waitFor()
      await page.keyboard.press('Escape')
      await dialog().getByRole('combobox', { name: 'Family friendly' }).press('ArrowDown')
      await page.getByRole('option', { name: 'No', exact: true }).click()
      await inspect('video')
      await button(dialog(), 'Apply').click()
      await shows(panel(), 'The wheel turns again')
      await driver.publish(page)
      await expect
        .poll(async () => (await entry())?.video, PATIENT)
        .toMatchObject([{ title: 'The wheel turns again', duration: 90, family_friendly: 'no' }])
      expect((await fetch((await entry())!.video[0]!.thumbnail_loc)).status).toBe(200)
    })

    it('keeps what was chosen while its requests fail', async () => {
      await page.route(/\/preview$/, (route) => route.abort())
      await choose(radio('In the sitemap', 'Automatic'))
      await shows(panel(), 'The request failed')
      await page.unroute(/\/preview$/)
      await button(panel(), 'Try again').click()
      await panel().getByRole('alert').waitFor({ state: 'detached' })
      expect(await radio('In the sitemap', 'Automatic').isChecked()).toBe(true)
      await shows(panel(), 'The wheel turns again')
      await driver.publish(page)
      session.complaints.splice(
        0,
        Infinity,
        ...session.complaints.filter((text) => !text.includes('ERR_FAILED')),
      )
    })

    it('keeps each locale’s settings apart', async () => {
      await driver.translatePost(page, GERMAN)
      await driver.publish(page)
      await panel()
        .getByRole('link', { name: driver.postUrl(GERMAN.slug, 'de') })
        .waitFor()
      expect((await entry(GERMAN.slug, 'de'))?.video).toEqual([])
      await choose(radio('In the sitemap', 'Exclude'))
      await driver.publish(page)
      await expect.poll(() => entry(GERMAN.slug, 'de'), PATIENT).toBeUndefined()
      expect((await entry())?.video).toHaveLength(1)
    })

    it('excludes it from the list view', async () => {
      await driver.openBulkDialog(page, POST.title)
      await choose(radio('In the sitemap', 'Exclude', dialog()))
      await button(dialog(), 'Apply').click()
      await shows(dialog(), /: 1$/)
      await inspect('bulk')
      if (await dialog().getByText('at the next publish').isVisible()) {
        await dialog().getByRole('link', { name: POST.title }).click()
        await driver.publish(page)
      } else await page.keyboard.press('Escape')
      await expect.poll(entry, PATIENT).toBeUndefined()
    })

    it('finds it on the dashboard, exports it and reconciles', async () => {
      await driver.openDashboard(page)
      const card = (name: string) => page.getByRole('region', { name, exact: true })
      await shows(card('Files'), /^sitemap-(posts|articles)-en-1\.xml$/)
      await shows(card('Edits'), /Minor: [1-9]/)
      await shows(card('Set-up'), `Sitemap: ${driver.siteUrl}/sitemap.xml`)
      await card('Pages').getByRole('table').waitFor()
      await inspect('dashboard')

      await card('Pages').getByLabel('Search by URL or title').fill('OLD mill')
      await expect.poll(() => card('Pages').locator('tbody tr').count(), PATIENT).toBe(1)
      await shows(card('Pages'), 'An editor excluded this page')
      const download = page.waitForEvent('download')
      await button(card('Pages'), 'Export as CSV').click()
      const lines = (await readFile(await (await download).path(), 'utf8')).trimEnd().split('\r\n')
      expect(lines.slice(1)).toEqual([expect.stringContaining(`"${POST.title}"`)])

      for (const job of ['Reconcile', 'Rebuild']) {
        const answered = page.waitForResponse(new RegExp(`/${job.toLowerCase()}$`))
        await button(page.locator('.sitemaps-dashboard'), job).click()
        expect((await answered).status()).toBe(200)
        await page.getByText('Working…').waitFor({ state: 'detached' })
      }
      await card('Pages').getByRole('link', { name: POST.title }).click()
      await shows(panel(), 'An editor excluded this page')
    })

    it('audits the site from the dashboard', async () => {
      await driver.openDashboard(page)
      await page.getByRole('button', { name: 'Run the audit' }).click()
      await shows(page.getByRole('region', { name: 'Audit' }), /URLs: [1-9]\d*\. Errors: 0\./)
    })

    it('works in the dark and in German', async () => {
      await driver.setTheme(page, 'dark')
      await driver.openDashboard(page)
      await page.getByRole('region', { name: 'Pages' }).getByRole('table').waitFor()
      await inspect('dashboard-dark')
      await driver.setLanguage(page, 'de')
      await page.goto(editView)
      await shows(panel(), 'Die Redaktion hat diese Seite ausgeschlossen.')
      for (const title of ['Bilder', 'Videos', 'Verlauf']) await unfold(title)
      await inspect('panel-dark-de')
    })

    more?.(() => ({ driver, page }))
  })
}
