import { execFile } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { getCore } from '../../server/strapi/runtime.js'
import type { StrapiSitemaps } from '../../server/strapi/types.js'
import { Site, SITE } from '../conformance/site.js'
import { STRAPI_MODULES } from '../hosts/strapi-folder.js'
import { createStrapiHost, type StrapiHost } from '../hosts/strapi.js'
import { fillSite, listedPages, RULES, throughFile } from './hosts/move.js'
import { newerFormatTests } from './hosts/newer-format.js'
import { visitorTests } from './hosts/visitors.js'

const site = new Site([])
let host: StrapiHost

const service = (): StrapiSitemaps => host.sitemaps as StrapiSitemaps

function strapiCommand(...args: string[]): Promise<unknown> {
  const command = path.join(STRAPI_MODULES, '@strapi/strapi/bin/strapi.js')
  return promisify(execFile)(process.execPath, [command, ...args], { cwd: host.appDir })
}

beforeAll(async () => {
  site.host = host = await createStrapiHost('sqlite')
  await site.reset(RULES)
  // Koa prints each connection that a client resets.
  host.strapi.server.app.silent = true
})
afterAll(() => host.close())

visitorTests(site, () => getCore(host.strapi))
newerFormatTests(site)

test('choices and dates reach a new instance, also where its options lacked a type during `strapi import`', async () => {
  const folder = await mkdtemp(path.join(tmpdir(), 'sitemaps-export-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  await site.reset(RULES)
  const { hiddenPost } = await fillSite(site)
  const before = await listedPages(site)
  const dates = await throughFile(service().exportDates())
  const choices = await throughFile(service().exportChoices())
  await strapiCommand('export', '--no-encrypt', '--file', path.join(folder, 'site'))
  await host.close()

  site.host = host = await createStrapiHost('sqlite')
  const [products, posts] = [{ [host.key('products')]: RULES.products }, { [host.key('posts')]: RULES.posts }]
  await host.boot({ siteUrl: SITE, collections: products })
  await strapiCommand('import', '--force', '--file', path.join(folder, 'site.tar.gz'))
  expect(await site.paths()).toEqual(['/shop/bulb'])
  await expect(service().importChoices(choices)).rejects.toThrow(
    `Add ${host.key('posts')} to the plugin's collections`,
  )
  await expect(service().importChoices([{ url: '/' }] as never)).rejects.toThrow(
    'Each choice needs a collection',
  )

  await host.boot({ siteUrl: SITE, collections: { ...products, ...posts } })
  expect(await site.paths()).toContain('/blog/en/hidden')
  // Three pages, each with a draft and a published version.
  expect(await service().importChoices(choices)).toBe(6)
  expect(await service().importChoices(choices)).toBe(0)
  await service().importDates(dates)

  expect(await listedPages(site)).toEqual(before)
  await host.update('posts', hiddenPost, { title: 'Published again' })
  expect(await site.absence('posts', hiddenPost)).toBe('excluded-by-editor')
}, 600_000)
