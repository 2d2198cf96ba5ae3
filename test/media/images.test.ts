import { describe, expect, it } from 'vitest'
import { CMS, found, kinds, mediaOf } from './support.js'

const image = (url: string) => found('image', url)
const upload = (url: string, file?: object) => found('image', url, { field: 'hero', file: { url, ...file } })
const urlsOf = (page: Parameters<typeof mediaOf>[0]) => mediaOf(page).images.map(({ url }) => url)

describe('images', () => {
  it('lists an upload once, on the host that serves it, and leaves a CDN address alone', () => {
    const media = [
      upload('/uploads/barn.jpg', { alt: 'A barn', caption: 'Ours' }),
      image('/uploads/barn.jpg'),
      image(`${CMS}/uploads/barn.jpg?updatedAt=2026-05-01T09%3A30%3A00.000Z`),
      image('https://cdn.example.com/field.jpg?w=800&q=70'),
    ]
    expect(mediaOf({ found: media }).images).toEqual([
      { url: `${CMS}/uploads/barn.jpg` },
      { url: 'https://cdn.example.com/field.jpg?w=800&q=70' },
    ])
  })

  it.each([
    ['/uploads/grüße 100%.jpg', `${CMS}/uploads/gr%C3%BC%C3%9Fe%20100%25.jpg`],
    ['/uploads/caf%C3%A9.jpg', `${CMS}/uploads/caf%C3%A9.jpg`],
    ['/api/media/file/a.png', `${CMS}/api/media/file/a.png`],
    ['/images/a.png', 'https://example.com/images/a.png'],
    ['./a.png', 'https://example.com/blog/a.png'],
    ['//cdn.example.com/a.png#top', 'https://cdn.example.com/a.png'],
  ])('resolves %s in the text', (address, expected) => {
    expect(urlsOf({ found: [image(address)] })).toEqual([expected])
  })

  it('adds the base path of the media origin once', () => {
    const media = [upload('/files/a.png'), upload('/cms/api/media/file/b.png')]
    expect(urlsOf({ found: media, mediaUrl: `${CMS}/cms` })).toEqual([
      `${CMS}/cms/files/a.png`,
      `${CMS}/cms/api/media/file/b.png`,
    ])
  })

  it.each([
    'X-Amz-Expires=900&X-Amz-Signature=SECRET',
    'X-Goog-Signature=SECRET',
    'AWSAccessKeyId=A&Signature=SECRET',
    'Policy=p&Signature=SECRET&Key-Pair-Id=K',
    'sv=2024-11-04&se=2026-01-01&sig=SECRET',
    'token=SECRET&expires=1790000000',
    'token=eyJSECRET',
    'url=https%3A%2F%2Fs3.example.com%2Fa.png%3FX-Amz-Signature%3DSECRET&w=640',
  ])('leaves out an address signed with %s, and does not repeat the signature', (query) => {
    const media = mediaOf({ found: [image(`https://cdn.example.com/a.png?${query}`)] })
    expect(media.images).toEqual([])
    expect(kinds(media)).toEqual(['image-private'])
    expect(JSON.stringify(media)).not.toContain('SECRET')
  })

  it.each(['alt=media&token=0c6f1c2e-aaaa', 'exp=10&s=9f2a'])('keeps the lasting parameters %s', (query) => {
    expect(urlsOf({ found: [image(`https://cdn.example.com/a.png?${query}`)] })).toHaveLength(1)
  })

  it('leaves out a private file however it is named, and an address with a password', () => {
    const media = [
      image(`${CMS}/uploads/budget.png?w=1`),
      upload('/uploads/budget.png', { private: true }),
      image('https://me:pw@example.com/a.png'),
    ]
    const result = mediaOf({
      found: media,
      sitemap: { images: [{ url: '/uploads/budget.png', caption: 'Budget' }] },
    })
    expect([result.images, result.offers.images]).toEqual([[], []])
  })

  it('writes only http(s) addresses within the length limit', () => {
    const addresses = [
      'data:image/png;base64,AA',
      '',
      '#',
      'javascript:alert(1)',
      'ftp://example.com/a.png',
      `/${'ü'.repeat(400)}`,
    ]
    const media = mediaOf({ found: addresses.map(image) })
    expect(media.images).toEqual([])
    expect(media.problems).toMatchObject([{ kind: 'image-invalid', params: { count: 3 } }])
  })

  it('lets the editor exclude, describe and add', () => {
    const media = mediaOf({
      found: [upload('/uploads/ä.jpg'), image('/images/b.jpg')],
      sitemap: {
        images: [
          { url: `${CMS}/uploads/%C3%A4.jpg`, exclude: true },
          { url: '/uploads/ä.jpg', exclude: false },
          { url: '/images/b.jpg', caption: 'B', title: '\u0001' },
          { url: '/files/c.jpg', license: '/terms' },
        ],
      },
    })
    expect(media.images).toEqual([
      { url: 'https://example.com/images/b.jpg', caption: 'B' },
      { url: `${CMS}/files/c.jpg`, license: 'https://example.com/terms' },
    ])
    expect(media.offers.images).toMatchObject([
      { storedUrl: '/uploads/ä.jpg', source: 'content', field: 'hero', excluded: true, listed: false },
      { source: 'content', listed: true },
      { source: 'editor', listed: true },
    ])
  })

  it("stops at 1,000, and keeps the editor's own", () => {
    const many = Array.from({ length: 1200 }, (_, n) => image(`/uploads/${n}.jpg`))
    const media = mediaOf({ found: many, sitemap: { images: [{ url: '/uploads/mine.jpg' }] } })
    expect(media.images).toHaveLength(1000)
    expect(media.images.at(-1)?.url).toBe(`${CMS}/uploads/mine.jpg`)
    expect(kinds(media)).toEqual(['image-limit'])
  })

  it('lists none where they are turned off', () => {
    expect(urlsOf({ options: { images: false }, found: [image('/a.png')] })).toEqual([])
  })
})
