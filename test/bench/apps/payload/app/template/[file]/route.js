// What Payload's website template does, without its limit of 1,000 pages and with a file for each locale.
import { unstable_cache } from 'next/cache'
import { getPayload } from 'payload'
import config from '../../../payload.config.js'

const SITE = 'https://www.example.com'
const NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9'

const cachedPosts = unstable_cache(
  async (locale) => {
    const payload = await getPayload({ config })
    const { docs } = await payload.find({
      collection: 'posts',
      locale,
      overrideAccess: false,
      draft: false,
      depth: 0,
      limit: 0,
      pagination: false,
      where: { _status: { equals: 'published' } },
      select: { slug: true, updatedAt: true },
    })
    return docs.map((post) => ({ loc: `${SITE}/${locale}/blog/${post.slug}`, lastmod: post.updatedAt }))
  },
  ['posts-sitemap'],
  { tags: ['posts-sitemap'] },
)

function xml(root, children) {
  const text = `<?xml version="1.0" encoding="UTF-8"?>\n<${root} xmlns="${NAMESPACE}">\n${children.join('\n')}\n</${root}>`
  return new Response(text, { headers: { 'content-type': 'application/xml' } })
}

export async function GET(_request, { params }) {
  const { file } = await params
  if (file === 'index.xml')
    return xml(
      'sitemapindex',
      ['en', 'de'].map((locale) => `<sitemap><loc>${SITE}/template/${locale}.xml</loc></sitemap>`),
    )
  const posts = await cachedPosts(file.replace('.xml', ''))
  return xml(
    'urlset',
    posts.map(({ loc, lastmod }) => `<url><loc>${loc}</loc><lastmod>${lastmod}</lastmod></url>`),
  )
}
