import { anyone, createProject, listedPaths, SITE } from './app.js'
import { handleEndpoints, reload, type CollectionConfig } from 'payload'
import pg from 'pg'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { getSitemaps, sitemapsTask } from '../../server/payload/index.js'
import { runtimeOf } from '../../server/payload/runtime.js'
import { databaseServer } from '../support/needs.js'

const content = (more = {}) => ({
  collections: [
    { slug: 'posts', access: anyone, fields: [{ name: 'slug', type: 'text' }] },
  ] as CollectionConfig[],
  ...more,
})
const at = (url: string) => ({ collections: { posts: { url } } })
const post = (slug: string) => ({ collection: 'posts', data: { slug } })

afterEach(() => vi.unstubAllEnvs())

describe("the plugin in Payload's life", () => {
  it('takes new options at a hot reload, and stops with Payload', async () => {
    const project = await createProject()
    const { payload, paths } = await project.start(content(), at('/old/[slug]'))
    await payload.create(post('a'))
    expect(await paths()).toEqual(['/old/a'])

    await reload(await project.config(content(), at('/new/[slug]')), payload, true)
    await payload.create(post('b'))
    expect(await listedPaths(payload)).toEqual(['/new/a', '/new/b'])

    const stop = vi.spyOn(runtimeOf(payload)!.core, 'stop')
    await payload.destroy()
    expect(stop).toHaveBeenCalled()
  })

  it('starts nothing during a Next build', async () => {
    vi.stubEnv('NEXT_PHASE', 'phase-production-build')
    const { payload } = await (
      await createProject()
    ).start(content(), { ...at('/[slug]'), sync: { background: true } })
    expect(runtimeOf(payload)!.started).toBe(false)
  })

  it('has the same schema when it is off, and stops at a wrong name', async () => {
    const project = await createProject()
    const schemaWith = async (options: object): Promise<string> => {
      const { payload } = await project.start(content(), { ...at('/[slug]'), ...options }, { push: false })
      return JSON.stringify((payload.db as any).rawTables)
    }
    const schema = await schemaWith({})
    expect(await schemaWith({ enabled: false })).toBe(schema)
    expect(await schemaWith({ siteUrl: undefined })).toBe(schema)
    await expect(schemaWith({ collections: { post: { url: '/[slug]' } } })).rejects.toThrow(
      /collections\.post.*posts/s,
    )
  })

  it('works through a job and the cron route, and redirects old addresses', async () => {
    const { payload, key } = await (
      await createProject()
    ).start(content({ jobs: { tasks: [sitemapsTask()] } }), {
      ...at('/[slug]'),
      redirectFrom: ['payload-plugin-sitemap'],
      sync: { background: false, cronSecret: 'a-long-enough-secret' },
    })
    const ask = (path: string, init?: RequestInit) =>
      handleEndpoints({
        config: payload.config,
        payloadInstanceCacheKey: key,
        request: new Request(`http://localhost${path}`, init),
      })
    const listed = async () => (await getSitemaps(payload).status()).urls

    await payload.create(post('a'))
    expect(await listed()).toBe(0)
    await payload.jobs.queue({ task: 'sitemaps', input: {} })
    await payload.jobs.run()
    expect(await listed()).toBe(1)

    await payload.create(post('b'))
    await ask('/api/sitemaps/cron', {
      method: 'POST',
      headers: { authorization: 'Bearer a-long-enough-secret' },
    })
    expect(await listed()).toBe(2)

    const moved = await ask('/api/sitemap.xml')
    expect([moved.status, moved.headers.get('location')]).toEqual([301, `${SITE}/sitemap.xml`])
  })

  it('reads UUIDs on SQLite by their key, not by their status', async () => {
    const { collections } = content()
    Object.assign(collections[0]!, { versions: { drafts: true }, trash: true })
    const { payload, paths } = await (
      await createProject()
    ).start({ collections }, at('/[slug]'), { adapter: { idType: 'uuid' } })
    await paths()
    const create = (slug: string, more = {}) =>
      payload.create({ collection: 'posts', data: { slug, _status: 'published', ...more } })
    for (const slug of 'abcdefghijklmnopqrst') await create(slug)
    await create('draft', { _status: 'draft' })
    await create('trashed', { deletedAt: new Date().toISOString() })

    const { client } = payload.db as any
    const execute = vi.spyOn(client, 'execute')
    expect(await paths()).toHaveLength(20)
    const { sql, args } = execute.mock.calls
      .map(([statement]) => statement as any)
      .find(({ args }) => args.includes('published'))
    const { rows } = await client.execute({ sql: `EXPLAIN QUERY PLAN ${sql}`, args })
    expect(rows[0].detail).toContain('(id=?)')
  })

  it('works on a database in memory', async () => {
    const { payload, paths } = await (
      await createProject()
    ).start(content(), at('/[slug]'), { adapter: { client: { url: ':memory:' } } })
    await payload.create(post('a'))
    expect(await paths()).toEqual(['/a'])
  })

  it.skipIf(!databaseServer('postgres'))(
    'keeps to a PostgreSQL schema, with UUIDs, through lost connections',
    async () => {
      const project = await createProject('postgres')
      const { payload, paths } = await project.start(content(), at('/[slug]'), {
        adapter: { schemaName: 'cms', idType: 'uuid' },
      })
      await payload.create(post('a'))
      expect(await paths()).toEqual(['/a'])
      expect((await getSitemaps(payload).explain({ collection: 'posts', id: 'not-a-uuid' })).listed).toBe(
        false,
      )

      const transactionID = (await payload.db.beginTransaction())!
      await payload.db.create({ ...post('lost'), req: { transactionID } })
      const client = new pg.Client(project.url)
      await client.connect()
      const others = 'FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()'
      await client.query(`SELECT pg_terminate_backend(pid, 5000) ${others}`).finally(() => client.end())
      await expect(payload.db.commitTransaction(transactionID)).rejects.toThrow('was lost')
      await vi.waitFor(() => payload.create(post('b')), { timeout: 30_000 })
      expect(await paths()).toEqual(['/a', '/b'])
    },
  )
})
