import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { createStrapiHost, type StrapiHost } from '../hosts/strapi.js'
import { STRAPI_MODULES } from '../hosts/strapi-folder.js'
import { routeTests } from './routes.js'
import { ledgerOf, NEW_PARAGRAPH, OPTIONS, POST } from './support.js'

let host: StrapiHost
const tokens = { admin: '', api: '' }
const { paths, explain } = ledgerOf(() => host)

async function call(method: string, route: string, body?: object, token = tokens.api) {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) }
  const response = await fetch(host.origin + route, { method, headers, body: body && JSON.stringify(body) })
  return { status: response.status, body: response.status === 204 ? null : await response.json() }
}

const manage = (method: string, route: string, body?: object) =>
  call(method, `/content-manager/collection-types/${POST}${route}`, body, tokens.admin)

beforeAll(async () => {
  host = await createStrapiHost('sqlite', { graphql: true })
  await host.start(OPTIONS)
  const user = { email: 'admin@example.com', password: 'Test-password-1', firstname: 'Admin' }
  tokens.admin = (await call('POST', '/admin/register-admin', user)).body.data.token
  const wanted = { name: 'tests', type: 'full-access', lifespan: null }
  tokens.api = (await call('POST', '/admin/api-tokens', wanted, tokens.admin)).body.data.accessKey
})
afterAll(() => host?.close())
beforeEach(async () => {
  await host.reset(OPTIONS)
  await host.sitemaps.sync()
})

test('the Content Manager, with its bulk actions', async () => {
  const documentIds: string[] = []
  for (const slug of 'abc')
    documentIds.push((await manage('POST', '', { title: slug, slug })).body.data.documentId)
  expect(await paths()).toEqual([])
  await manage('POST', '/actions/bulkPublish?locale=en', { documentIds })
  expect(await paths()).toEqual(['/blog/a', '/blog/b', '/blog/c'])

  const [a, b, c] = documentIds
  await manage('POST', `/${a}/actions/publish?locale=en`, { sitemap: { listing: 'exclude' } })
  await manage('POST', '/actions/bulkUnpublish?locale=en', { documentIds: [b] })
  expect(await paths()).toEqual(['/blog/c'])
  await manage('POST', '/actions/bulkDelete?locale=en', { documentIds: [c] })
  await manage('POST', `/${a}/actions/publish?locale=en`, { title: 'Still excluded' })
  expect(await paths()).toEqual([])

  const refused = await manage('PUT', `/${a}?locale=en`, { sitemap: { listing: 'never' } })
  expect(refused).toMatchObject({ status: 400, body: { error: { name: 'ValidationError' } } })
})

test('REST', async () => {
  const { documentId } = (
    await call('POST', '/api/posts?fields[0]=title', { data: { title: 'A', slug: 'a' } })
  ).body.data
  expect(await paths()).toEqual(['/blog/a'])
  await call('PUT', `/api/posts/${documentId}`, { data: { slug: 'b', sitemap: { priority: 0.9 } } })
  expect((await explain('posts', documentId)).xml).toMatch(/\/blog\/b<.*<priority>0.9</)
  expect((await call('PUT', `/api/posts/${documentId}`, { data: { sitemap: { priority: 9 } } })).status).toBe(
    400,
  )
  await call('DELETE', `/api/posts/${documentId}`)
  expect(await paths()).toEqual([])
})

test('GraphQL', async () => {
  const mutate = async (field: string) =>
    (await call('POST', '/graphql', { query: `mutation { post: ${field} { documentId } }` })).body.data.post
      .documentId
  const id = await mutate('createPost(data: { title: "A", slug: "a" })')
  expect(await paths()).toEqual(['/blog/a'])
  await mutate(`updatePost(documentId: "${id}", data: { slug: "b" })`)
  expect(await paths()).toEqual(['/blog/b'])
  await mutate(`deletePost(documentId: "${id}")`)
  expect(await paths()).toEqual([])
})

describe('routes', () => routeTests(() => host))

test('`strapi import` puts the ledger right, and moves only the dates of pages that differ', async () => {
  const strapiCommand = (...args: string[]) =>
    promisify(execFile)(
      process.execPath,
      [path.join(STRAPI_MODULES, '@strapi/strapi/bin/strapi.js'), ...args],
      {
        cwd: host.appDir,
      },
    )
  const post = (slug: string, more = {}) =>
    host.create('posts', { title: slug, slug, body: 'Open daily.', ...more })
  const [same, edited, lost] = [
    await post('same'),
    await post('edited', { body: NEW_PARAGRAPH }),
    await post('lost'),
  ]
  await post('excluded', { sitemap: { listing: 'exclude' } })
  await paths()
  await strapiCommand('export', '--no-encrypt', '--file', 'backup')

  await host.update('posts', edited, { body: 'Closed.' })
  await host.remove('posts', lost)
  await post('added')
  const before = { same: await explain('posts', same), edited: await explain('posts', edited) }
  await host.strapi.db.getConnection('sitemaps_choices').delete()

  await strapiCommand('import', '--force', '--file', 'backup.tar.gz')
  expect(await paths()).toEqual(['/blog/edited', '/blog/lost', '/blog/same'])
  expect((await explain('posts', same)).lastmod).toBe(before.same.lastmod)
  expect((await explain('posts', edited)).lastmod! > before.edited.lastmod!).toBe(true)
  // The imported choice has its copies again: the draft's and the published version's.
  expect(await host.strapi.db.getConnection('sitemaps_choices').select('id')).toHaveLength(2)
})
