import { beforeEach, describe, expect, it } from 'vitest'
import { crawl } from '../support/crawl.js'
import { MemoryCms } from '../support/memory-cms.js'

let cms: MemoryCms
const page = { collection: 'posts', id: '1' }
const post = (more = {}) => cms.publish('posts', '1', { title: 'Tulips', slug: 'tulips', ...more })
const urls = async (site = '') => (await crawl((name) => cms.get(site + name))).urls

beforeEach(() => {
  cms = new MemoryCms()
})

it('a page whose site is named by an unpublished document is in no site’s file', async () => {
  const sites = { origins: { shop: 'https://shop.example.com' }, by: 'author.slug' }
  await cms.start({ collections: { posts: { url: '/[slug]' } }, sites })
  await cms.publish('authors', 'a', { slug: 'shop' })
  await post({ author: 'a' })
  expect(await urls('shop/')).toEqual(['https://shop.example.com/tulips'])
  await cms.unpublish('authors', 'a')
  expect([await urls(), await urls('shop/')]).toEqual([[], []])
  expect((await cms.core.explain(page)).absence?.kind).toBe('no-site')
})

describe('a preview', () => {
  it('keeps the stored problems that it cannot work out', async () => {
    const robots = 'User-agent: *\nDisallow: /tulips'
    await cms.start({ collections: { posts: { url: '/[slug]' } }, formats: ['robots'], robots })
    await post()
    const { problems } = await cms.core.explain(page)
    expect(problems.map(({ kind }) => kind)).toEqual(['blocked-by-robots'])
    expect((await cms.core.preview(page, { title: 'Tulips', slug: 'tulips' })).problems).toEqual(problems)
  })

  it('leaves out a file that a crawler may not fetch', async () => {
    cms.extras = { closedFiles: async (all) => all }
    await cms.start({ collections: { posts: { url: '/[slug]' } } })
    const sitemap = { images: [{ url: 'https://example.com/closed.png' }] }
    const { problems } = await cms.core.preview(page, { title: 'Tulips', slug: 'tulips', sitemap })
    expect(problems.map(({ kind }) => kind)).toEqual(['image-private'])
  })

  it.each([
    ['counts a guarded field that visitors get', { body: 'Plant them in autumn.' }, true],
    ['ignores one that they do not get', {}, false],
  ])('%s', async (_name, shown, significant) => {
    cms.types[0]!.fields = cms.types[0]!.fields.map((field) => ({
      ...field,
      restricted: field.name === 'body',
    }))
    await cms.start({ collections: { posts: { url: '/[slug]' } } })
    await post(shown)
    await cms.core.sync()
    const draft = {
      title: 'Tulips',
      slug: 'tulips',
      body: 'Lift the bulbs once their leaves have turned yellow.',
    }
    expect((await cms.core.preview(page, draft)).grade?.significant).toBe(significant)
  })
})
