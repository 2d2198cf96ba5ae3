import { expect, it } from 'vitest'
import { thumbnailUrl } from '../../admin/strapi/thumbnails.js'

const STRAPI_DEFAULT = ["'self'", 'data:', 'blob:', 'https://market-assets.strapi.io']

function load(address: string, imageSources: string[] | null = STRAPI_DEFAULT): string | undefined {
  const setup = { mediaUrl: 'https://cdn.example/cms', imageSources }
  return thumbnailUrl(address, setup, 'https://cms.example', 'https://cms.example/admin/plugins/sitemaps')
}

it('takes Strapi’s own uploads from Strapi, wherever the sitemap says they are', () => {
  expect(load('https://cdn.example/cms/uploads/a.png')).toBe('https://cms.example/uploads/a.png')
  expect(load('https://other.example/uploads/a.png')).toBeUndefined()
})

it.each([
  ['https:', true],
  ['*', true],
  ['img.files.example', true],
  ['*.files.example', true],
  ['https://img.files.example:443/photos/', true],
  ['files.example', false],
  ['img.files.example:8443', false],
  ['img.files.example/videos/', false],
  ["'none'", false],
])('asks for an image of another origin under %s: %s', (source, asked) => {
  const url = 'https://img.files.example/photos/a.png'
  expect(load(url, [source])).toBe(asked ? url : undefined)
})

it('asks for any image where there is no policy', () => {
  expect(load('http://other.example/a.png', null)).toBe('http://other.example/a.png')
})
