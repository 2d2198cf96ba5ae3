import assert from 'node:assert/strict'
import { askOk, jsonOf, type Reply } from '../client.js'
import { occurrences } from '../crawler.js'
import { ADMIN } from '../site.js'
import { medianOf, settled, type Figures, type Measure } from './measure.js'

const HOSTS = {
  payload: { login: '/api/users/login', api: '/api/sitemaps-admin', collection: 'posts' },
  strapi: { login: '/admin/login', api: '/sitemaps', collection: 'api::post.post' },
}

interface Query {
  route: string
  body?: object
  holds(answer: any): boolean
}

export const admin: Measure = {
  async run(site, rounds) {
    const { origin } = await settled(site)
    const { login, api, collection } = HOSTS[site.cell.host]
    const session = jsonOf(
      await askOk(origin + login, { body: ADMIN, headers: { 'x-forwarded-proto': 'https' } }),
    )
    const headers = { authorization: `Bearer ${session.token ?? session.data.token}` }
    const send = (route: string, body?: object): Promise<Reply> =>
      askOk(`${origin}${api}/${route}`, { headers, body })

    const page = { collection, id: String(site.seeded.ids[0]), locale: 'de' }
    const { slug } = site.post(0, 'de')
    const some = ({ rows }: any): boolean => rows.length > 0
    const none = ({ rows }: any): boolean => rows.length === 0
    const queries: Record<string, Query> = {
      panel: { route: `page?${new URLSearchParams(page)}`, holds: ({ listed }) => listed },
      'panel preview': {
        route: 'preview',
        body: { ...page, values: { title: 'Ein ganz anderer Titel' } },
        holds: ({ grade }) => grade.significant,
      },
      overview: { route: 'overview', holds: ({ listed }) => listed === site.urls },
      pages: { route: 'pages', holds: some },
      'pages, 40th page': { route: 'pages?page=40', holds: some },
      'pages left out': { route: 'pages?show=absent', holds: none },
      'pages with problems': { route: 'pages?show=problems', holds: none },
      search: { route: `pages?search=${slug}`, holds: some },
      'search with no match': { route: 'pages?search=zeppelin', holds: none },
      files: { route: 'files?site=default', holds: some },
      activity: { route: 'activity', holds: ({ days }) => days.length > 0 },
      engines: { route: 'engines', holds: ({ indexNow }) => indexNow.backlog === 0 },
    }
    const figures: Figures = {}
    for (const [name, { route, body, holds }] of Object.entries(queries))
      figures[`${name} Ms`] = await medianOf(rounds + 2, async () => {
        const reply = await send(route, body)
        assert.ok(holds(jsonOf(reply)), `${name} answered ${reply.body().toString().slice(0, 300)}`)
        return reply.ms
      })
    const csv = await send('export')
    assert.equal(occurrences(csv.body(), '/blog/'), site.urls)
    return { ...figures, 'CSV export Ms': csv.ms }
  },
}
