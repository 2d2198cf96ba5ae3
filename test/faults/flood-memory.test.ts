import { AsyncLocalStorage } from 'node:async_hooks'
import { expect, test } from 'vitest'
import { MemoryCms } from '../support/memory-cms.js'
import { flood, strayRequest } from './flood.js'
import { collectGarbage } from './heap.js'

const MEGABYTE = 1024 * 1024

test('once the caches are full, requests for unknown files and hosts add nothing to them', async () => {
  const cms = new MemoryCms()
  await cms.publish('posts', '1', { title: 'Tulips', slug: 'tulips' })
  await (await cms.start({ collections: { posts: { url: '/[slug]' } }, formats: ['text'] })).sync()
  async function send(index: number): Promise<number> {
    const { path, host } = strayRequest(index)
    const response = await cms.get(path, { headers: { host } })
    await response.arrayBuffer()
    return response.status
  }

  // Of all the kinds, only the name of a shard is remembered, so the cache is filled with those.
  await flood(0, 9000, (index) =>
    cms.get(`sitemap-posts-${100_000 + index}.xml`).then(({ status }) => status),
  )
  await flood(0, 1000, send)
  const full = await collectGarbage()
  expect(await flood(1000, 22_000, send)).toEqual([200, 404])

  // One entry for each unknown file would come to several times this.
  expect((await collectGarbage()) - full).toBeLessThan(MEGABYTE)
})

test("the caches do not keep a request's context, in which a host holds its socket and session", async () => {
  const cms = new MemoryCms()
  await cms.start({ collections: { posts: { url: '/[slug]' } } })
  const requests = new AsyncLocalStorage<object>()
  const contexts: WeakRef<object>[] = []

  await flood(0, 500, async (index) => {
    const context = {}
    contexts.push(new WeakRef(context))
    return (await requests.run(context, () => cms.get(`sitemap-posts-${index + 1}.xml`))).status
  })

  await collectGarbage()
  expect(contexts.filter((context) => context.deref()).length).toBeLessThan(10)
})
