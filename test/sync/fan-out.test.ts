import { beforeEach, describe, expect, it } from 'vitest'
import { crawl } from '../support/crawl.js'
import { MemoryCms } from '../support/memory-cms.js'

const MORE = 'Lift the bulbs once their leaves have turned yellow, and store them somewhere dry.'

let cms: MemoryCms

/** Syncs, and fails where that would never end. */
async function settle(maxReads: number): Promise<void> {
  const { reads, afterRead, core } = cms
  cms.afterRead = (doc) => {
    afterRead(doc)
    if (cms.reads - reads > maxReads) void core.stop()
  }
  await core.sync()
  cms.afterRead = afterRead
}

beforeEach(() => {
  cms = new MemoryCms()
  let count = 0
  cms.afterRead = (doc) => (doc.signature = count++)
})

describe('an edit to a document that is different at every read', () => {
  it('comes to an end where two pages show each other', async () => {
    cms.types[0]!.fields.push({ name: 'related', type: 'relation', to: ['posts'] })
    await cms.start({ collections: { posts: { url: '/[slug]', follow: ['related'] } } })
    await cms.publish('posts', '1', { title: 'Tulips', slug: 'tulips', related: '2' })
    await cms.publish('posts', '2', { title: 'Roses', slug: 'roses', related: '1' })
    await settle(50)
    await cms.publish('posts', '1', { body: MORE })
    await settle(50)
    const { lastmod } = await cms.core.explain({ collection: 'posts', id: '2' })
    expect(lastmod).toBe(new Date(cms.time).toISOString())
  })
})

it('renaming a parent reaches more pages than one batch marks', async () => {
  cms.afterRead = () => {}
  await cms.start({ collections: { pages: { url: '/[...parent.slug]' } }, locales: { de: false } })
  await cms.publish('pages', 'top', { title: 'Guides', slug: 'guides' })
  for (let id = 0; id < 2500; id++)
    await cms.publish('pages', `${id}`, { title: 'A', slug: `p${id}`, parent: 'top' })
  await cms.core.sync()
  await cms.publish('pages', 'top', { slug: 'manuals' })
  await cms.core.sync()
  const { urls } = await crawl((name) => cms.get(name))
  expect(urls.filter((url) => url.startsWith('https://example.com/manuals'))).toHaveLength(2501)
})
