import { expect, test } from 'vitest'
import { MemoryCms } from '../support/memory-cms.js'
import { ALL_FORMATS, textsOf } from './ledger.js'

test('every format follows what the syncer writes', async () => {
  const cms = new MemoryCms()
  const core = await cms.start({
    collections: { posts: { url: '/blog/[slug]', news: true } },
    urls: [{ url: '/search', title: 'Search' }],
    news: { publication: { name: 'The Gazette', language: 'en' } },
    formats: [...ALL_FORMATS],
  })
  const ask = (name: string, method = 'GET') =>
    core.handle(new Request(`https://example.com/${name}`, { method }), name.split('?')[0]!)
  const text = async (name: string) => (await ask(name)).text()
  const others = ['txt', 'rss', 'atom', 'ror', 'html', 'xhtml'].map((extension) => `sitemap.${extension}`)
  const files = [
    'sitemap-posts-1.xml',
    'sitemap-news.xml',
    'sitemap-posts.rss',
    'lastmod?url=/blog/grüße',
    ...others,
  ]
  const url = 'https://example.com/blog/gr%C3%BC%C3%9Fe'
  await core.sync()

  await cms.publish('posts', '1', { title: 'Greetings from the allotment', slug: 'grüße', body: 'Hello.' })
  for (const name of files) expect(await text(name), name).toContain(url)
  expect(textsOf(await text('sitemap.xml'), 'loc')).toEqual(
    ['urls-1', 'posts-1', 'news'].map((name) => `https://example.com/sitemap-${name}.xml`),
  )
  expect(await text('sitemap.txt')).toBe(`https://example.com/search\n${url}\n`)
  expect((await ask('sitemap.txt', 'HEAD')).headers.get('content-length')).toBe(
    String((await text('sitemap.txt')).length),
  )

  await cms.publish('posts', '1', { title: 'Greetings from the Allotment' })
  for (const name of ['sitemap-news.xml', ...others.slice(1)])
    expect(await text(name), name).toContain('Allotment')

  await cms.unpublish('posts', '1')
  for (const name of files) expect(await text(name), name).not.toContain(url)
  expect(textsOf(await text('sitemap.xml'), 'loc')).toEqual(['https://example.com/sitemap-urls-1.xml'])
  expect((await ask('sitemap-posts-1.xml')).status).toBe(200)
  await core.stop()
})
