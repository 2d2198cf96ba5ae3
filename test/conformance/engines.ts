import { expect, it, onTestFinished, vi } from 'vitest'
import { mockIndexNow } from '../engines/indexnow-mock.js'
import { MORE, SITE, TYPO, type Site } from './site.js'

const KEY = '0123456789abcdef0123456789abcdef'

export function engines(site: Site): void {
  it('IndexNow and the CDN are told of what matters, and the key file is served', async () => {
    vi.stubEnv('INDEXNOW_KEY', KEY)
    const collections = { products: { url: '/[slug]' } }
    await site.reset(collections)
    const id = await site.add('products', 'rake')
    await site.host.sitemaps.sync()

    let keyFile = ''
    const mock = await mockIndexNow(() => keyFile)
    onTestFinished(() => void vi.unstubAllEnvs())
    const purged: string[] = []
    await site.restart(collections, {
      indexNow: { endpoint: mock.endpoint },
      onFilesChanged: ({ files }) => void purged.push(...files),
    })
    // On Payload it is Next.js that puts the files at the root.
    const folder = site.host.name === 'strapi' ? '' : '/api/sitemaps'
    keyFile = await (await fetch(`${site.host.origin}${folder}/${KEY}.txt`)).text()
    expect(keyFile).toBe(KEY)

    await site.host.update('products', id, { description: TYPO })
    await site.host.sitemaps.sync()
    // The queue is in order, so the typo would come first.
    await site.add('products', 'hoe')
    await vi.waitUntil(() => mock.accepted.length > 0, 30_000)
    expect(mock.accepted).toEqual([`${SITE}/hoe`])
    await site.host.update('products', id, { description: MORE })
    await vi.waitUntil(() => mock.accepted.length > 1, 30_000)
    expect(mock.accepted).toEqual([`${SITE}/hoe`, `${SITE}/rake`])
    expect(purged).toContain(`${SITE}/sitemap-products-1.xml`)
  })
}
