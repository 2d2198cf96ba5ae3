import { setTimeout as sleep } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { MemoryCms } from '../support/memory-cms.js'

it('with no timers, a request does not answer while its batch holds the lease', async () => {
  const cms = new MemoryCms()
  await (await cms.start({ collections: { posts: { url: '/[slug]' } } })).sync()
  await cms.publish('posts', '1', { title: 'Tulips', slug: 'tulips' })
  const { write } = cms.store
  // A commit that outlasts the time for which a request starts new batches.
  cms.store.write = async (writes, fence) => sleep(fence ? 2000 : 0).then(() => write(writes, fence))

  await cms.get('sitemap.xml')

  // The process may end now. A batch that it took with it would be lost, and look like a crash to the next.
  expect(await cms.store.find('leases')).toMatchObject([{ id: 'sync', until: 0 }])
  expect(await cms.store.count('entries')).toBe(1)
})

it('a cron call takes a step, however long the database takes to wake', async () => {
  const cms = new MemoryCms()
  await cms.publish('posts', '1', { title: 'Tulips', slug: 'tulips' })
  await cms.start({ collections: { posts: { url: '/[slug]' } } })
  const { find } = cms.store
  const awake = sleep(100)
  cms.store.find = (table, query) => awake.then(() => find(table, query))

  await cms.core.work(50)

  expect(await cms.store.count('entries')).toBe(1)
})
