import { withPayload } from '@payloadcms/next/withPayload'
import { withSitemaps } from 'headless-sitemaps/next'

/** @type {import('next').NextConfig} */
const nextConfig = {
  // The repository around this app has a lock file too.
  turbopack: { root: import.meta.dirname },
  outputFileTracingRoot: import.meta.dirname,
  redirects: async () => [{ source: '/', destination: '/en', permanent: false }],
}

export default withPayload(withSitemaps(nextConfig))
