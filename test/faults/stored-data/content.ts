import type { App, Pages } from './apps.js'

export const OPENING =
  'Tulips are planted in autumn, about fifteen centimetres deep, in soil that drains well.'
export const PARAGRAPH = 'Lift the bulbs once their leaves have turned yellow, and store them somewhere dry.'

/** One page in each state that the ledger keeps. */
export async function fill(app: App): Promise<Pages> {
  const pages: Pages = {}
  const collection = app.key('posts')
  async function add(slug: string, data = {}, draft = false): Promise<string> {
    const id = await app.create('posts', { title: `About ${slug}`, slug, body: OPENING, ...data }, { draft })
    pages[slug] = { collection, id, locale: 'en' }
    await app.sitemaps.sync()
    return id
  }
  async function edit(id: string, data: Record<string, unknown>, locale = 'en'): Promise<void> {
    await app.update('posts', id, data, { locale })
    await app.sitemaps.sync()
  }

  await app.sitemaps.sync()
  await add('untouched')
  await edit(await add('extended'), { body: `${OPENING}\n\n${PARAGRAPH}\n\n![A bed](/bed.png)` })
  await edit(await add('corrected', { body: OPENING.replace('drains', 'dranis') }), { body: OPENING })
  await edit(await add('overruled'), {
    body: PARAGRAPH,
    sitemap: { edit: { id: 'one', significance: 'minor' } },
  })
  await edit(await add('excluded'), { sitemap: { listing: 'exclude' } })
  await add('unpublished', {}, true)
  const id = await add('translated', { sitemap: { priority: 0.9 } })
  await edit(id, { title: 'Über Tulpen', slug: 'übersetzt', body: 'Tulpen pflanzt man im Herbst.' }, 'de')
  return { ...pages, german: { collection, id, locale: 'de' } }
}
