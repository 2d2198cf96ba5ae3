import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { getCore } from '../../server/payload/runtime.js'
import { Site } from '../conformance/site.js'
import type { PayloadSettings } from '../hosts/payload-config.js'
import { runSql } from '../hosts/payload-database.js'
import { createPayloadHost, type PayloadHost } from '../hosts/payload.js'
import { importTests } from './hosts/import.js'
import { fillSite, listedPages, RULES, throughFile } from './hosts/move.js'
import { newerFormatTests } from './hosts/newer-format.js'
import { upgradeTests } from './hosts/upgrade.js'
import { visitorTests } from './hosts/visitors.js'

const release = vi.hoisted(() => ({ version: '1.0.0' }))
vi.mock('../../package.json', () => release)

const settings: PayloadSettings = {}
const site = new Site([])
let host: PayloadHost

beforeAll(async () => void (site.host = host = await createPayloadHost('sqlite', settings)))
afterAll(() => host.close())

visitorTests(site, () => getCore(host.payload))
importTests(site, () => getCore(host.payload))
newerFormatTests(site)

test("choices move with the documents through Payload's API, and dates by export and import", async () => {
  await site.reset(RULES)
  await fillSite(site)
  const before = await listedPages(site)
  const dates = await throughFile(host.sitemaps.exportDates())
  const exported = []
  for (const collection of Object.keys(RULES))
    for (const doc of (await host.payload.find({ collection, locale: 'all', depth: 0 })).docs)
      exported.push({ collection, doc })

  await site.reset(RULES)
  for (const { collection, doc } of exported) {
    const { id, createdAt, updatedAt, ...data } = doc
    await host.payload.create({ collection, data, locale: 'all' })
  }

  expect(await site.paths()).toEqual(['/blog/en/tulips', '/shop/bulb'])
  expect(await listedPages(site)).not.toEqual(before)
  await host.sitemaps.importDates(dates)
  expect(await listedPages(site)).toEqual(before)
})

/** As a project's migration would: the default locale's values move to the documents' own table. */
function moveOutOfLocales(table: string, prefix: string): string {
  const columns = ['title', 'slug', 'body', 'rich_text', 'html', 'sitemap'].map((name) => prefix + name)
  return `${columns.map((name) => `ALTER TABLE ${table} ADD ${name} text;`).join('')}
    UPDATE ${table} SET (${columns}) =
      (SELECT ${columns} FROM ${table}_locales WHERE _parent_id = ${table}.id AND _locale = 'en');
    DROP TABLE ${table}_locales;`
}

// Last, since it leaves the project changed.
upgradeTests(site, {
  async upgradePlugin(next, options) {
    release.version = next
    await host.start(options)
  },
  async removeLocalization(options) {
    await runSql(host.payload, moveOutOfLocales('posts', '') + moveOutOfLocales('_posts_v', 'version_'))
    settings.adjust = (config) => {
      const { fields } = config.collections!.find(({ slug }) => slug === 'posts')!
      for (const field of fields) if ('localized' in field) field.localized = false
      return config
    }
    await host.start(options)
  },
})
