import { mongooseAdapter } from '@payloadcms/db-mongodb'
import { postgresAdapter } from '@payloadcms/db-postgres'
import { sqliteAdapter } from '@payloadcms/db-sqlite'
import { lexicalEditor } from '@payloadcms/richtext-lexical'
import { sitemapsPlugin } from 'headless-sitemaps/payload'
import { revalidateTag } from 'next/cache.js'
import { buildConfig } from 'payload'

export const settings = JSON.parse(process.env.BENCH_SETTINGS ?? '{ "databaseUrl": "file::memory:" }')
const { databaseUrl: url, plugin, options, collection } = settings

function database() {
  if (url.startsWith('postgres')) return postgresAdapter({ pool: { connectionString: url } })
  if (url.startsWith('mongodb')) return mongooseAdapter({ url, ensureIndexes: true })
  return sqliteAdapter({ client: { url } })
}

export default buildConfig({
  secret: 'only-for-the-benchmark',
  serverURL: 'https://cms.example.com',
  telemetry: false,
  typescript: { autoGenerate: false },
  logger: { options: { level: 'warn' } },
  db: database(),
  editor: lexicalEditor(),
  localization: { locales: ['en', 'de'], defaultLocale: 'en' },
  collections: [
    { slug: 'users', auth: true, fields: [] },
    { slug: 'media', access: { read: () => true }, upload: true, fields: [{ name: 'alt', type: 'text' }] },
    {
      slug: 'posts',
      admin: { useAsTitle: 'title' },
      access: { read: ({ req }) => Boolean(req.user) || { _status: { equals: 'published' } } },
      versions: { drafts: true },
      hooks: {
        afterChange: plugin === 'template' ? [() => void revalidateTag('posts-sitemap', { expire: 0 })] : [],
      },
      fields: [
        { name: 'title', type: 'text', localized: true },
        { name: 'slug', type: 'text', localized: true, index: true },
        { name: 'body', type: 'richText', localized: true },
        { name: 'hero', type: 'upload', relationTo: 'media' },
        { name: 'parent', type: 'relationship', relationTo: 'posts' },
      ],
    },
  ],
  plugins: plugin === 'ours' ? [sitemapsPlugin({ ...options, collections: { posts: collection } })] : [],
  onInit: (payload) => void (payload.startedAt = Date.now()),
})
