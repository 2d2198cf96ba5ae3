import { expect, test } from 'vitest'
import { canValidate, schemaErrors } from '../support/xsd.js'
import { createLedger, HOUR, pages, START, textsOf } from './ledger.js'

const options = {
  news: { publication: 'The Gazette' },
  collections: { posts: { url: '/blog/[slug]', news: true } },
}
const article = (hours: number) => ({
  url: `https://example.com/blog/${hours}`,
  newsAt: START - hours * HOUR,
})

test('articles come and go by the clock alone, and a quiet day is no error', async () => {
  const { write, get, text, state } = createLedger(options)
  await write([1, 47, 49, -3].map(article))
  state.now += 5000
  const hoursListed = async () =>
    textsOf(await text('sitemap-news.xml'), 'loc').map((url) => url.split('/').at(-1))
  expect(await hoursListed()).toEqual(['1', '47'])
  expect(await text('sitemap.xml')).toContain('https://example.com/sitemap-news.xml')

  for (const [hours, listed] of [
    [2, ['1']],
    [2, ['-3', '1']],
    [48, []],
  ] as const) {
    const before = await Promise.all(
      ['sitemap-news.xml', 'sitemap.xml'].map(async (name) => [name, await get(name)] as const),
    )
    state.now += hours * HOUR
    expect(await hoursListed()).toEqual(listed)
    for (const [name, { headers }] of before) {
      expect((await get(name, { 'if-modified-since': headers.get('last-modified')! })).status).toBe(200)
      expect((await get(name, { 'if-none-match': headers.get('etag')! })).status).toBe(200)
    }
  }
  expect(await text('sitemap.xml')).not.toContain('sitemap-news')
  expect(textsOf(await text('sitemap-posts-1.xml'), 'loc')).toHaveLength(4)
})

test('a file holds 1,000 articles of its own site, and the index names each file', async () => {
  const { write, text } = createLedger({
    ...options,
    sites: { by: 'brand', origins: { shop: 'https://shop.example.com' } },
  })
  await write(pages(1001).map((page) => ({ ...page, newsAt: START - HOUR })))
  await write([{ url: 'https://shop.example.com/a', newsAt: START - 1 }], { site: 'shop' })
  const files = textsOf(await text('sitemap.xml'), 'loc')
    .slice(1)
    .map((url) => url.split('/').at(-1)!)
  expect(files).toEqual(['sitemap-news.xml', 'sitemap-news.2.xml'])
  const listed = await Promise.all(
    [...files, 'sitemap-news.3.xml'].map(async (file) => textsOf(await text(file), 'loc')),
  )
  expect(listed.map(({ length }) => length)).toEqual([1000, 1, 0])
  expect(new Set(listed.flat())).toEqual(new Set(pages(1001).map(({ url }) => url)))
})

test.skipIf(!canValidate)('the file passes the schema', async () => {
  const { write, text } = createLedger(options)
  await write([article(1)])
  expect(schemaErrors(await text('sitemap-news.xml'))).toBe('')
})
