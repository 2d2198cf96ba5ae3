import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { get, type IncomingMessage } from 'node:http'
import path from 'node:path'
import { buffer } from 'node:stream/consumers'
import { gunzipSync } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { getCore } from '../../server/strapi/runtime.js'
import type { StrapiHost } from '../hosts/strapi.js'
import { OPTIONS } from './support.js'

const SHARD = '/sitemap-products-1.xml'

export function routeTests(host: () => StrapiHost): void {
  const request = (route: string, init?: RequestInit) =>
    fetch(host().origin + route, { redirect: 'manual', ...init })
  async function open(route: string, headers = {}): Promise<IncomingMessage> {
    return (await once(get(host().origin + route, { headers, agent: false }), 'response'))[0]
  }
  const answerWith = (source: UnderlyingDefaultSource<Uint8Array>) =>
    vi.spyOn(getCore(host().strapi), 'handle').mockResolvedValueOnce(new Response(new ReadableStream(source)))

  test('the files are public under /api and at the root, whatever token comes with the request', async () => {
    await host().create('products', { title: 'A', slug: 'a' })
    await host().sitemaps.sync()
    const atRoot = await request(SHARD)
    const xml = await atRoot.text()
    expect(xml).toContain('https://example.com/shop/a')
    const underApi = await request(`/api/sitemaps${SHARD}`, { headers: { authorization: 'Bearer stale' } })
    expect(await underApi.text()).toBe(xml)

    const etag = atRoot.headers.get('etag')!
    const head = await request(SHARD, { method: 'HEAD' })
    expect([head.status, head.headers.get('etag')]).toEqual([200, etag])
    expect(
      (await request(SHARD, { headers: { 'if-none-match': etag, 'cache-control': 'max-age=0' } })).status,
    ).toBe(304)
    for (const route of ['/api/sitemaps/nothing.xml', '/sitemap-nothing-1.xml', '/api/sitemaps/%E0%A4%A'])
      expect((await request(route)).status).toBe(404)
  })

  test("a file is compressed once, beside Strapi's own compression", async () => {
    await host().bypass.insertProducts(Array.from({ length: 100 }, (_, n) => ({ slug: `a${n}` })))
    await host().sitemaps.reconcile()
    const plain = await buffer(await open(SHARD))
    const zipped = await open(SHARD, { 'accept-encoding': 'br, gzip' })
    expect(zipped.headers['content-encoding']).toBe('gzip')
    expect(gunzipSync(await buffer(zipped))).toEqual(plain)
    expect(await buffer(await open(SHARD, { 'accept-encoding': 'deflate' }))).toEqual(plain)
  })

  test("the project's robots.txt is served until the plugin is asked for one", async () => {
    writeFileSync(path.join(host().appDir, 'public/robots.txt'), '# Our own')
    expect(await (await request('/robots.txt')).text()).toBe('# Our own')
    await host().start({ ...OPTIONS, formats: ['robots'] })
    expect(await (await request('/robots.txt')).text()).toContain('Sitemap: https://example.com/sitemap.xml')
  })

  test("the HTML sitemap needs nothing that Strapi's security policy forbids", async () => {
    await host().start({ ...OPTIONS, formats: ['html'] })
    const response = await request('/sitemap.html')
    expect(response.headers.get('content-security-policy')).toMatch(/style-src[^;]*'unsafe-inline'/)
    expect(await response.text()).not.toMatch(/<script|<img|rel="stylesheet"/)
  })

  test("other plugins' addresses redirect to the index", async () => {
    await host().start({ ...OPTIONS, redirectFrom: ['strapi-webtools', 'strapi-5-sitemap-plugin'] })
    for (const route of ['/api/sitemap/default.xml', '/api/strapi-5-sitemap-plugin/sitemap.xml']) {
      const { status, headers } = await request(route)
      expect([status, headers.get('location')]).toEqual([301, 'https://example.com/sitemap.xml'])
    }
  })

  test('the cron route takes a POST with its secret', async () => {
    await host().start({ ...OPTIONS, sync: { background: false, cronSecret: 'a-long-enough-secret' } })
    const post = (secret: string) =>
      request('/api/sitemaps/cron', { method: 'POST', headers: { authorization: `Bearer ${secret}` } })
    expect((await post('wrong')).status).toBe(401)
    expect((await post('a-long-enough-secret')).status).toBe(200)
  })

  test('a body that fails midway ends the connection', async () => {
    let fail = () => {}
    answerWith({
      start(controller) {
        controller.enqueue(Buffer.from('<urlset>'))
        fail = () => controller.error(new Error('failed on purpose'))
      },
    })
    host().strapi.server.app.silent = true
    const response = await open(SHARD)
    fail()
    await expect(buffer(response)).rejects.toThrow('aborted')
  })

  test('a body is read no faster than the client takes it, and is cancelled when the client leaves', async () => {
    const megabyte = new Uint8Array(1 << 20)
    const cancel = vi.fn()
    let sent = 0
    answerWith({
      pull: (controller) => (++sent < 1000 ? controller.enqueue(megabyte) : controller.close()),
      cancel,
    })
    const response = await open(SHARD)
    await request('/_health')
    response.destroy()
    await vi.waitFor(() => expect(cancel).toHaveBeenCalled(), 60_000)
    expect(sent).toBeLessThan(100)
  })
}
