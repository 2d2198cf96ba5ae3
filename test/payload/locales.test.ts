import { anyone, createProject } from './app.js'
import type { Field } from 'payload'
import { describe, expect, it } from 'vitest'
import { payloadDatabases } from '../hosts/payload-database.js'

const fields = (): Field[] => [
  { name: 'slug', type: 'text' },
  { name: 'title', type: 'text', localized: true },
  { name: 'button', type: 'text', localized: true, defaultValue: ({ locale }) => `More (${locale})` },
  {
    name: 'links',
    type: 'array',
    localized: true,
    defaultValue: [{ label: 'Home' }],
    fields: [{ name: 'label', type: 'text' }],
  },
]

const databases = payloadDatabases().filter((database) => database !== 'sqlite-transactions')

describe.each(databases)('publishing by locale on %s', (database) => {
  it('lists what each way of publishing has made public', async () => {
    const byLocale = () => ({
      access: anyone,
      versions: { drafts: { localizeStatus: true } },
      fields: fields(),
    })
    const { payload, paths } = await (
      await createProject(database)
    ).start(
      {
        localization: { locales: ['en', 'de', 'fr'], defaultLocale: 'en' },
        experimental: { localizeStatus: true },
        collections: [
          { slug: 'posts', access: anyone, versions: { drafts: true }, fields: fields() },
          { slug: 'guides', ...byLocale() },
        ],
        globals: [{ slug: 'about', ...byLocale() }],
      },
      {
        collections: { posts: { url: '/[locale]/[slug]' }, guides: { url: '/[locale]/[slug]' } },
        globals: { about: { url: '/[locale]/about', replayVersions: true } },
      },
    )
    const published = { _status: 'published' }

    const post = {
      collection: 'posts',
      id: (await payload.create({ collection: 'posts', draft: true, data: { slug: 'post', title: 'Post' } }))
        .id,
    }
    await payload.update({ ...post, locale: 'de', draft: true, data: { title: 'Beitrag' } })
    await payload.update({ ...post, locale: 'fr', draft: true, data: { slug: 'post' } })
    await payload.update({ ...post, locale: 'de', publishSpecificLocale: 'de', data: published })
    expect(await paths()).toEqual(['/de/post'])
    await payload.update({ ...post, data: published })
    expect(await paths()).toEqual(['/de/post', '/en/post'])
    await payload.delete(post)

    const guide = {
      collection: 'guides',
      id: (
        await payload.create({ collection: 'guides', data: { slug: 'guide', title: 'Guide', ...published } })
      ).id,
    }
    await payload.update({ ...guide, locale: 'de', draft: true, data: { title: 'Anleitung' } })
    expect(await paths()).toEqual(['/en/guide'])
    await payload.update({ ...guide, publishAllLocales: true, data: published })
    expect(await paths()).toEqual(['/de/guide', '/en/guide'])
    await payload.update({ ...guide, data: { _status: 'draft' } })
    expect(await paths()).toEqual(['/de/guide'])
    await payload.update({ ...guide, unpublishAllLocales: true, data: {} })
    expect(await paths()).toEqual([])

    await payload.updateGlobal({ slug: 'about', draft: true, data: { title: 'About' } })
    expect(await paths()).toEqual([])
    await payload.updateGlobal({ slug: 'about', locale: 'de', data: { title: 'Über uns', ...published } })
    expect(await paths()).toEqual(['/de/about'])
  })
})
