import { afterAll, describe, expect, it, vi } from 'vitest'
import { createPayloadHost, type PayloadHost } from '../hosts/payload.js'
import { sameDayProducts } from './serving.js'
import { Site, SITE } from './site.js'

const DOCUMENTS = 120_000

describe('120,000 documents on Payload', () => {
  const site = new Site([])
  afterAll(() => site.host?.close())

  it(
    'fill several valid files, of which one edit changes one; serving reads no document',
    { timeout: 900_000 },
    async () => {
      const host: PayloadHost = (site.host = await createPayloadHost('sqlite'))
      await site.resetWithout()
      const id = await site.add('products', 'rake', { price: 20 })
      await host.bypass.insertProducts(sameDayProducts(DOCUMENTS - 1))
      await site.restart(
        { products: { url: '/[slug]' } },
        { maxUrls: 50_000, maxBytes: 52_428_800, sync: { background: false } },
      )

      const reads = vi.spyOn(host.payload.db, 'find')
      const { files, urls } = await site.crawl()
      expect([urls.length, files.map(({ items }) => items.length)]).toEqual([
        DOCUMENTS,
        [50_000, 50_000, 20_000],
      ])
      expect(reads).not.toHaveBeenCalled()

      const index = (await site.get('sitemap.xml')).headers.get('etag')
      await host.update('products', id, { price: 25 })
      await host.sitemaps.sync()
      expect(reads).toHaveBeenCalled()
      const statusOf = async (name: string, etag: string | null) =>
        (await site.get(name, { method: 'HEAD', headers: { 'if-none-match': etag! } })).status
      expect(await statusOf('sitemap.xml', index)).toBe(200)
      for (const { name, etag, xml } of files)
        expect(await statusOf(name, etag)).toBe(xml.includes(`${SITE}/rake<`) ? 200 : 304)
    },
  )
})
