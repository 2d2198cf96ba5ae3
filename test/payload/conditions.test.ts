import path from 'node:path'
import type { Field } from 'payload'
import { expect, test } from 'vitest'
import { getSitemaps } from '../../server/payload/index.js'
import { anyone, createProject, PIXEL } from './app.js'

const amount = (name: string, condition: (...args: any[]) => unknown) =>
  ({ name, type: 'number', admin: { condition } }) as Field

test('a field that its condition hides is not content, wherever the public document decides that', async () => {
  const project = await createProject()
  const onSale = (doc: any) => doc.onSale
  const fields: Field[] = [
    { name: 'onSale', type: 'checkbox' },
    { name: 'secret', type: 'checkbox', access: { read: () => false } },
    { name: 'banner', type: 'upload', relationTo: 'media', admin: { condition: onSale } },
    amount('salePrice', onSale),
    { type: 'row', admin: { condition: onSale }, fields: [{ name: 'inRow', type: 'number' }] },
    {
      type: 'tabs',
      tabs: [{ label: 'Sale', admin: { condition: onSale }, fields: [{ name: 'inTab', type: 'number' }] }],
    },
    {
      name: 'parts',
      type: 'array',
      fields: [{ name: 'priced', type: 'checkbox' }, amount('price', (_, part) => part.priced)],
    },
    amount('forStaff', (_doc, _siblings, { user }) => user),
    amount('neverInForm', () => false),
    { name: 'unlocked', type: 'checkbox', virtual: true },
    amount('byVirtual', (doc) => doc.unlocked),
    amount('atCreation', (doc) => !doc.id),
    amount('bySecret', (doc) => doc.secret),
  ]
  const { payload } = await project.start(
    {
      collections: [
        { slug: 'products', access: anyone, fields },
        { slug: 'watched', access: anyone, fields: fields.slice(0, 4).map((field) => ({ ...field })) },
        {
          slug: 'media',
          access: anyone,
          upload: { staticDir: path.join(project.folder, 'media') },
          fields: [],
        },
      ],
    },
    {
      collections: {
        products: { url: '/p/[id]' },
        watched: { url: '/w/[id]', watch: ['**', 'salePrice', 'banner'] },
      },
    },
  )
  const sitemaps = getSitemaps(payload)
  const file = { name: 'banner.png', data: PIXEL, mimetype: 'image/png', size: PIXEL.length }
  const banner = (await payload.create({ collection: 'media', data: {}, file })).id
  const { id } = await payload.create({ collection: 'products', data: { banner, secret: true } })
  expect((await payload.create({ collection: 'watched', data: { banner } })).id).toBe(id)
  const page = (collection = 'products') => sitemaps.sync().then(() => sitemaps.explain({ collection, id }))
  async function moves(data: object, collection = 'products'): Promise<boolean> {
    const before = await page(collection)
    await payload.update({ collection, id, data })
    return (await page(collection)).lastmod !== before.lastmod
  }

  expect(await moves({ salePrice: 20, inRow: 20, inTab: 20, parts: [{ price: 20 }] })).toBe(false)
  expect((await page()).xml).not.toContain('banner.png')
  for (const name of ['forStaff', 'neverInForm', 'bySecret', 'byVirtual', 'atCreation'])
    expect(await moves({ [name]: 20 }), name).toBe(true)
  expect(await moves({ salePrice: 20 }, 'watched')).toBe(true)
  expect((await page('watched')).xml).toContain('banner.png')

  await moves({ onSale: true, parts: [{ priced: true, price: 20 }] })
  expect((await page()).xml).toContain('banner.png')
  for (const data of [
    { salePrice: 25 },
    { inRow: 25 },
    { inTab: 25 },
    { parts: [{ priced: true, price: 25 }] },
  ])
    expect(await moves(data), JSON.stringify(data)).toBe(true)
})
