import path from 'node:path'
import { withPayload } from '@payloadcms/next/withPayload'
import { withSitemaps } from 'headless-sitemaps/next'

export default withPayload(
  withSitemaps({
    cacheHandler: path.join(import.meta.dirname, 'cache-handler.js'),
    turbopack: { root: process.env.BENCH_ROOT },
    outputFileTracingRoot: process.env.BENCH_ROOT,
  }),
)
