import { anyone, createProject, PIXEL } from './app.js'
import path from 'node:path'
import type { Access, CollectionConfig, Payload } from 'payload'
import { describe, expect, it } from 'vitest'
import { getSitemaps } from '../../server/payload/index.js'
import { getCore } from '../../server/payload/runtime.js'

function articles(slug: string, more: Partial<CollectionConfig> = {}): CollectionConfig {
  return {
    slug,
    versions: { drafts: true },
    fields: [
      { name: 'slug', type: 'text' },
      { name: 'memo', type: 'text', access: { read: () => false } },
    ],
    ...more,
  }
}

const publish = (payload: Payload, collection: string, slug: string, _status = 'published') =>
  payload.create({ collection, data: { slug, _status } })

describe('whose view is public', () => {
  it('follows the access option, and names it where visitors can read nothing', async () => {
    const frontEndOnly: Access = ({ req }) =>
      (req.user as any).email === 'site@example.com' && { slug: { not_equals: 'staff' } }
    const { payload, paths, logs } = await (
      await createProject()
    ).start(
      {
        collections: [
          { slug: 'users', auth: true, fields: [] },
          articles('closed'),
          articles('throws', { access: { read: frontEndOnly } }),
          articles('opened'),
          articles('fetched', { access: { read: frontEndOnly } }),
        ],
      },
      {
        collections: {
          closed: { url: '/closed/[slug]' },
          throws: { url: '/throws/[slug]' },
          opened: { url: '/opened/[slug]', access: 'published' },
          fetched: {
            url: '/fetched/[slug]',
            access: async ({ payload }) => (await payload.find({ collection: 'users' })).docs[0],
          },
        },
      },
    )
    const reported = logs.flatMap((line) => /set (collections\.\w+\.access)/.exec(line)?.[1] ?? [])
    expect(reported).toEqual(['collections.closed.access', 'collections.throws.access'])

    await payload.create({ collection: 'users', data: { email: 'site@example.com', password: 'secret' } })
    for (const collection of ['closed', 'throws', 'opened', 'fetched']) {
      await publish(payload, collection, 'a')
      await publish(payload, collection, 'staff')
      await publish(payload, collection, 'draft', 'draft')
    }
    expect(await paths()).toEqual(['/fetched/a', '/opened/a', '/opened/staff'])
    expect((await getSitemaps(payload).explain({ collection: 'throws', id: 1 })).absence?.kind).toBe(
      'private',
    )

    const lastmod = async () => (await getSitemaps(payload).explain({ collection: 'opened', id: 1 })).lastmod
    const before = await lastmod()
    await payload.update({
      collection: 'opened',
      id: 1,
      data: { memo: 'A long note with 3 numbers that no visitor can read.' },
    })
    expect(await lastmod()).toBe(before)
  })

  it('keeps a page through an outage, and removes one whose hooks throw', async () => {
    let trouble: 'outage' | 'hook' | undefined
    const read: Access = () => {
      if (trouble === 'outage') throw Object.assign(new Error('Connection lost'), { code: 'ECONNRESET' })
      return true
    }
    const afterRead = [
      () => {
        if (trouble === 'hook') throw new Error('A broken hook')
      },
    ]
    const { payload, paths } = await (
      await createProject()
    ).start(
      { collections: [articles('posts', { access: { read }, hooks: { afterRead } })] },
      { collections: { posts: { url: '/[slug]' } } },
    )
    const { id } = await publish(payload, 'posts', 'a')
    expect(await paths()).toEqual(['/a'])

    const { source } = getCore(payload).context!
    const request = {
      type: source.types[0]!,
      ids: [`${id}`],
      locale: '',
      purpose: 'page' as const,
      reverse: [],
      restricted: [],
    }
    trouble = 'outage'
    await expect(source.read(request)).rejects.toThrow('Connection lost')

    trouble = undefined
    await payload.update({ collection: 'posts', id, data: { _status: 'draft' } })
    trouble = 'hook'
    expect(await paths()).toEqual([])
  })

  it('lists only the files that a crawler can fetch', async () => {
    const project = await createProject()
    const read: Access = ({ isReadingStaticFile }) =>
      !isReadingStaticFile || { filename: { not_equals: 'paid.png' } }
    const sign = ({ doc }: any) =>
      doc.filename === 'signed.png'
        ? { ...doc, url: 'https://cdn.example.com/signed.png?X-Amz-Signature=1' }
        : doc
    const { payload } = await project.start(
      {
        collections: [
          {
            slug: 'posts',
            access: anyone,
            fields: [{ name: 'photos', type: 'upload', relationTo: 'media', hasMany: true }],
          },
          {
            slug: 'media',
            access: { read },
            upload: { staticDir: path.join(project.folder, 'media') },
            hooks: { afterRead: [sign] },
            fields: [],
          },
        ],
      },
      { collections: { posts: { url: '/[id]' } } },
      { serverURL: 'https://cms.example.com' },
    )
    const photos = []
    for (const name of ['free.png', 'paid.png', 'signed.png'])
      photos.push(
        (
          await payload.create({
            collection: 'media',
            data: {},
            file: { name, data: PIXEL, mimetype: 'image/png', size: PIXEL.length },
          })
        ).id,
      )
    const { id } = await payload.create({ collection: 'posts', data: { photos } })
    await getSitemaps(payload).sync()
    const { xml } = await getSitemaps(payload).explain({ collection: 'posts', id })
    expect(xml?.match(/https:[^<]*\.png/g)).toEqual(['https://cms.example.com/api/media/file/free.png'])
  })
})
