import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { payloadDatabases } from '../hosts/payload-database.js'
import { BODY, ROLES, startAdminApp, type AdminApp, type Role } from './app.js'
import { testRouteTable } from './route-table.js'

const DASHBOARD: Role[] = ['owner', 'editor', 'reader', 'tenant', 'blinkered']

const PRICES =
  'Members pay zebracorn rates for the hall, and the deposit is returned within a week of the event.'

describe.each(payloadDatabases().filter((kind) => kind !== 'sqlite-transactions'))(
  'on Payload with %s',
  (kind) => {
    let app: AdminApp
    let ids: Record<'north' | 'south' | 'unindexed', string>
    const ref = (id: string) => ({ collection: 'posts', id })

    beforeAll(async () => {
      app = await startAdminApp(kind)
      const { payload, post } = app
      const south = { tenant: app.tenants.south }
      ids = {
        north: await post('north-barn', { pricing: 'Ask us.' }),
        south: await post('south-barn', south),
        unindexed: await post('north-quiet', { noindex: true }),
      }
      await post('south-barn', south)
      await post('south-hidden', { ...south, sitemap: { listing: 'exclude' } })
      await post('south-broken', south)
      await post('north-broken')
      for (let number = 0; number < 24; number++) await post(`north-${number}`)
      await payload.create({
        collection: 'notices',
        data: { title: 'Southbound road closed', slug: 'southbound' },
      })
      await payload.updateGlobal({ slug: 'about', data: { text: 'About us' } })
      await app.sync()
      await payload.update({
        collection: 'posts',
        id: ids.north,
        data: { pricing: PRICES, _status: 'published' },
      })
      await payload.update({
        collection: 'posts',
        id: ids.south,
        data: { body: PRICES, _status: 'published' },
      })
      await app.sync()
    })
    afterAll(() => app?.close())

    it('gives the owner, though the first to ask, the sitemap of a visitor', async () => {
      await app.post('north-draft', { _status: 'draft' })
      const fileFor = async (role: Role) =>
        (await app.rest(role, 'sitemaps/north/sitemap-posts-en-1.xml')).text()
      const xml = await fileFor('owner')
      expect(xml).toContain('north-barn')
      expect(xml).not.toMatch(/north-draft|south-hidden/)
      expect(await fileFor('anonymous')).toBe(xml)
    })

    /** All that the dashboard tells a role. */
    async function dashboardOf(role: Role, input?: object): Promise<string> {
      const routes = ['GET overview', 'GET pages', 'GET export', 'GET activity']
      return (
        await Promise.all(routes.map(async (route) => (await app.call(role, route, input)).text()))
      ).join('\n')
    }

    it('tells a tenant’s editor nothing of other tenants or collections', async () => {
      expect(await dashboardOf('editor')).toMatch(/south-barn[^]*Southbound|Southbound[^]*south-barn/)
      for (const input of [
        {},
        { page: 2 },
        { search: 'south' },
        { show: 'conflict' },
        { collection: 'notices' },
      ])
        expect(await dashboardOf('tenant', input)).not.toMatch(/south|notices|about|conflict/i)

      const overview = await app.ask('tenant', 'GET overview')
      expect(overview).toMatchObject({ everything: false, listed: 25, backlog: null })
      expect(overview.files.map(({ url }: any) => url)).toEqual([
        'https://north.example/sitemap-posts-en-1.xml',
      ])
      expect(overview.failed.map(({ error }: any) => error)).toEqual([
        expect.stringContaining('north-broken'),
      ])
      const { days, fields } = await app.ask('tenant', 'GET activity')
      expect([fields, days.filter((day: any) => day.significant + day.minor > 0)]).toEqual([[], []])
    })

    it('shows everything to one who may read it', async () => {
      const overview = await app.ask('editor', 'GET overview')
      expect(overview).toMatchObject({
        everything: true,
        listed: 28,
        may: { maintain: true, rebuild: false },
      })
      expect(overview.failed).toHaveLength(2)
      expect(overview.absent).toEqual(
        expect.arrayContaining(
          ['conflict', 'noindex', 'excluded-by-editor'].map((kind) => ({ kind, count: 1 })),
        ),
      )
      const { days, fields } = await app.ask('editor', 'GET activity', { days: 7 })
      expect(days).toHaveLength(7)
      expect(fields.map(({ field }: any) => field).sort()).toEqual(['body', 'pricing'])
    })

    it.each(['editor', 'tenant'] as const)('pages through each row once for the %s', async (role) => {
      const pages = await Promise.all(
        [1, 2, 3].map((page) => app.ask(role, 'GET pages', { page, show: 'listed' })),
      )
      expect(pages.map(({ more }) => more)).toEqual([true, false, false])
      const urls = pages.flatMap(({ rows }) => rows.map(({ url }: any) => url))
      expect(new Set(urls).size).toBe(urls.length)
      expect(urls).toHaveLength((await app.ask(role, 'GET overview')).listed)
      const csv = await (await app.call(role, 'GET export', { show: 'listed' })).text()
      expect(csv.trimEnd().split('\r\n')).toHaveLength(urls.length + 1)
    })

    it('finds a page by its title or its URL, in any case, and takes wildcards as text', async () => {
      const found = async (search: string) => (await app.ask('editor', 'GET pages', { search })).rows
      expect(await found('ROAD closed')).toMatchObject([{ document: { collection: 'notices' } }])
      expect(await found('north.example/en/north-barn')).toMatchObject([{ document: ref(ids.north) }])
      expect(await found("%_' or 1=1")).toEqual([])
    })

    it.each(['GET page', 'POST preview', 'POST inspect'])(
      '%s gives one answer for hidden and missing',
      async (route) => {
        const answer = async (input: object) => {
          const response = await app.call('tenant', route, { ...input, values: {} })
          return [response.status, await response.text()]
        }
        const missing = await answer(ref('987654'))
        expect(missing[0]).toBe(404)
        for (const input of [
          ref(ids.south),
          ref('no id'),
          { collection: 'about', id: 'single' },
          { collection: 'users', id: '1' },
        ])
          expect(await answer(input)).toEqual(missing)
      },
    )

    it('keeps a hidden field out of history, previews, the chart and the reasons', async () => {
      const page = (role: Role, id: string) => app.ask(role, 'GET page', ref(id))
      expect(JSON.stringify(await page('editor', ids.north))).toContain('zebracorn')
      const blinkered = await page('blinkered', ids.north)
      expect(JSON.stringify(blinkered)).not.toMatch(/zebracorn|pricing/i)
      expect(blinkered.lastmodReasons).toMatchObject([{ kind: 'hidden' }])

      const values = { title: 'Title of north-barn', slug: 'north-barn', body: BODY, pricing: 'A guess.' }
      const { grade } = await app.ask('blinkered', 'POST preview', { ...ref(ids.north), values })
      expect(grade).toEqual({ significant: false, reasons: [] })

      expect((await page('editor', ids.unindexed)).absence.kind).toBe('noindex')
      expect((await page('blinkered', ids.unindexed)).absence.kind).toBe('excluded-by-rule')
      expect(await dashboardOf('blinkered', { show: 'absent' })).not.toMatch(/pricing|noindex|No address/i)
      expect((await app.ask('blinkered', 'GET pages', { show: 'noindex' })).rows).toEqual([])
      expect((await app.ask('blinkered', 'GET pages', { show: 'excluded-by-rule' })).rows).toHaveLength(1)
    })

    it('shows the dashboard’s view and link to the same roles', async () => {
      const { payload } = app
      const { allows } = (payload.config.admin.components.views!.sitemaps!.Component as any).serverProps
      const admitted: Role[] = []
      for (const role of ROLES) {
        const user =
          role === 'anonymous' ? null : { role, collection: role === 'customer' ? 'customers' : 'users' }
        if (await allows({ payload, user })) admitted.push(role)
      }
      expect(admitted).toEqual(DASHBOARD)
    })

    testRouteTable<Role>({
      roles: ROLES,
      unknown: ['anonymous'],
      adminUsers: [...DASHBOARD, 'writer'],
      dashboard: DASHBOARD,
      wholeSite: ['owner', 'editor', 'reader', 'blinkered'],
      maintainers: ['owner', 'editor', 'blinkered'],
      rebuilders: ['owner'],
      page: () => ref(ids.north),
      call: (...request) => app.call(...request),
    })
  },
)
