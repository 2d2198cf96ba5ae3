import { afterAll, beforeAll, expect, test } from 'vitest'
import { getCore } from '../../server/payload/runtime.js'
import { Site } from '../conformance/site.js'
import { createPayloadHost, type PayloadHost } from '../hosts/payload.js'
import { fillSite, listedPages, RULES, throughFile } from './hosts/move.js'
import { newerFormatTests } from './hosts/newer-format.js'
import { visitorTests } from './hosts/visitors.js'

const site = new Site([])
let host: PayloadHost

beforeAll(async () => void (site.host = host = await createPayloadHost('sqlite')))
afterAll(() => host.close())

visitorTests(site, () => getCore(host.payload))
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
