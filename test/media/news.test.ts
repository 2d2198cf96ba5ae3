import { describe, expect, it } from 'vitest'
import { kinds, newsOf, NOW } from './support.js'

describe('news', () => {
  it('has only the required values unless more are set', () => {
    expect(newsOf({ publication: 'Farm Post (subscription)' })).toEqual({
      news: { publication: { name: 'Farm Post', language: 'en' }, publishedAt: NOW, title: 'The barn' },
      problems: [],
    })
  })

  it('is off for other collections and for an excluded article', () => {
    expect(newsOf({ options: {} })).toEqual({ news: null, problems: [] })
    expect(newsOf({ sitemap: { news: { exclude: true } } })).toEqual({ news: null, problems: [] })
  })

  it.each([
    ['en-GB', 'en'],
    ['es-419', 'es'],
    ['pt_BR', 'pt'],
    ['iw', 'he'],
    ['deu', 'de'],
    ['fil', 'fil'],
    ['zh', 'zh-cn'],
    ['zh-Hans-HK', 'zh-cn'],
    ['zh-Hant', 'zh-tw'],
    ['zh-HK', 'zh-tw'],
  ])('writes the language of %s as %s', (language, expected) => {
    const publication = { name: 'Farm Post', language: 'fr' }
    expect(newsOf({ language, publication }).news?.publication.language).toBe(expected)
  })

  it.each([undefined, 'default', 'xx'])("takes the publication's language for the locale %s", (language) => {
    const publication = { name: 'Farm Post', language: 'de-AT' }
    expect(newsOf({ language, publication })).toMatchObject({
      news: { publication: { language: 'de' } },
      problems: [],
    })
  })

  it('says so where it has no language to go by', () => {
    expect(kinds(newsOf({ language: undefined }))).toEqual(['news-language-assumed'])
    expect(newsOf({ language: 'xx' })).toMatchObject({ news: null, problems: [{ kind: 'news-no-language' }] })
    expect(() => newsOf({ publication: { name: 'P', language: 'German' } })).toThrow(
      'expected a language code',
    )
  })

  it('leaves out an article with no title', () => {
    expect(newsOf({ title: ' \u0007' })).toMatchObject({ news: null, problems: [{ kind: 'news-no-title' }] })
  })

  it("takes the editor's values over the fields', and those over the page's", () => {
    const result = newsOf({
      options: {
        news: {
          publication: 'Farm Sport',
          title: 'headline',
          keywords: 'tags',
          stockTickers: 'tickers',
          genres: ['Blog'],
          access: 'Registration',
        },
      },
      values: { headline: 'Barn raised', tags: 'barn, oak', tickers: ['NYSE:DE', 'Deere'] },
      sitemap: { news: { genres: ['press release'] } },
    })
    expect(result.news).toMatchObject({
      publication: { name: 'Farm Sport' },
      title: 'Barn raised',
      keywords: ['barn', 'oak'],
      stockTickers: ['NYSE:DE'],
      genres: ['PressRelease'],
      access: 'Registration',
    })
    expect(result.problems).toMatchObject([{ kind: 'mapped-value', field: 'tickers' }])
  })
})
