import path from 'node:path'
import { expect, test } from 'vitest'
import { getSitemaps } from '../../server/payload/index.js'
import { anyone, createProject, PIXEL, SITE } from './app.js'

test('a private upload is not listed even where a text or the sitemap field gives just its URL', async () => {
  const project = await createProject()
  const upload = (slug: string) => ({ staticDir: path.join(project.folder, slug) })
  const { payload } = await project.start(
    {
      collections: [
        { slug: 'posts', access: anyone, fields: [{ name: 'body', type: 'textarea' }] },
        { slug: 'open', access: anyone, upload: upload('open'), fields: [] },
        { slug: 'staff', upload: upload('staff'), fields: [] },
        {
          slug: 'mixed',
          access: { read: () => ({ shown: { equals: true } }) },
          upload: upload('mixed'),
          fields: [{ name: 'shown', type: 'checkbox' }],
        },
      ],
    },
    { collections: { posts: { url: '/[id]' } } },
  )
  const add = async (collection: string, name: string, data = {}) =>
    (
      await payload.create({
        collection,
        data,
        file: { name, data: PIXEL, mimetype: 'image/png', size: PIXEL.length },
      })
    ).url
  const urls = [
    await add('open', 'a.png'),
    await add('mixed', 'b ü.png', { shown: true }),
    await add('mixed', 'c.png'),
  ]
  const sitemap = { images: [{ url: await add('staff', 'd.png') }] }
  const { id } = await payload.create({
    collection: 'posts',
    data: { body: urls.map((url) => `![](${url})`).join('\n\n'), sitemap },
  })

  await getSitemaps(payload).sync()
  const { xml } = await getSitemaps(payload).explain({ collection: 'posts', id })
  expect(xml!.match(/(?<=<image:loc>)[^<]+/g)).toEqual([SITE + urls[0], SITE + urls[1]])
})
