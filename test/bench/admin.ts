// Times the panel's and the dashboard's requests on real Payload.
//   npx tsx test/bench/admin.ts [sqlite|postgres|mongodb] [pages]
import { baseConfig } from '../hosts/payload-config.js'
import { buildConfig, type PayloadRequest } from 'payload'
import { getSitemaps, sitemapsPlugin } from '../../server/payload/index.js'
import { payloadBypass } from '../hosts/payload-bypass.js'
import { createDatabase, startPayload, type PayloadDatabase } from '../hosts/payload-database.js'
import { servePayload } from '../hosts/payload-server.js'

const [kind = 'sqlite', size = '100000'] = process.argv.slice(2)
const RUNS = 5
/** Each user reads this many documents in a hundred. */
const SHARES = [100, 50, 1]

function read({ req: { user } }: { req: PayloadRequest }) {
  return !user || user.share === 100 || { bucket: { less_than: user.share } }
}

const database = await createDatabase(kind as PayloadDatabase)
const running = await startPayload(
  await buildConfig({
    ...baseConfig(database.url, { push: true }),
    collections: [
      {
        slug: 'users',
        auth: { useAPIKey: true, disableLocalStrategy: true },
        fields: [{ name: 'share', type: 'number' }],
      },
      {
        slug: 'products',
        admin: { useAsTitle: 'title' },
        access: { read },
        fields: [
          { name: 'title', type: 'text' },
          { name: 'slug', type: 'text' },
          { name: 'bucket', type: 'number', index: true },
        ],
      },
    ],
    plugins: [
      sitemapsPlugin({
        siteUrl: 'https://example.com',
        collections: { products: { url: '/shop/[slug]', exclude: { bucket: 7 } } },
      }),
    ],
  }),
)
const { payload } = running
const server = await servePayload(() => running)
const keyOf = (share: number) => `key-for-the-benchmark-only-${share}`

async function median(share: number, route: string, body?: object): Promise<number> {
  const times: number[] = []
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now()
    const response = await fetch(`${server.origin}/api/sitemaps-admin/${route}`, {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      headers: { authorization: `users API-Key ${keyOf(share)}`, 'content-type': 'application/json' },
    })
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`)
    await response.body?.pipeTo(new WritableStream())
    times.push(performance.now() - start)
  }
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]!)
}

try {
  const products = Array.from({ length: Number(size) }, (_, number) => ({
    title: `Product number ${number}`,
    slug: `product-${number}`,
    bucket: number % 100,
  }))
  await payloadBypass(() => payload).insertProducts(products)
  for (const share of SHARES)
    await payload.create({ collection: 'users', data: { share, enableAPIKey: true, apiKey: keyOf(share) } })
  await getSitemaps(payload).reconcile()

  const [first] = (await payload.find({ collection: 'products', where: { bucket: { equals: 0 } }, limit: 1 }))
    .docs
  const requests: Record<string, [string, object?]> = {
    panel: [`page?collection=products&id=${first!.id}`],
    preview: ['preview', { collection: 'products', id: String(first!.id), values: { title: 'Another' } }],
    overview: ['overview'],
    'first page': ['pages'],
    'left out': ['pages?show=excluded-by-rule'],
    search: ['pages?search=number%2049900'],
    chart: ['activity?days=90'],
    CSV: ['export'],
  }
  const table: Record<string, Record<string, number>> = {}
  for (const [name, request] of Object.entries(requests))
    for (const share of SHARES) (table[name] ??= {})[`reads ${share}%`] = await median(share, ...request)
  console.log(
    `${kind}, ${size} documents, ${(await getSitemaps(payload).status()).urls} listed: median ms of ${RUNS}`,
  )
  console.table(table)
} finally {
  await server.close()
  await running.stop()
  await database.drop()
}
