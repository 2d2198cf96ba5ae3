import type { Metadata } from 'next'
import { Cards } from '@/site/components'
import { findPosts, localeOf } from '@/site/queries'
import { WORDS } from '@/site/settings'

export const metadata: Metadata = { title: 'Blog' }

export default async function Blog({ params }: { params: Promise<{ locale: string }> }) {
  const locale = localeOf((await params).locale)
  return (
    <>
      <h1>{WORDS[locale].blog}</h1>
      <Cards items={await findPosts(locale, 60)} base={`/${locale}/blog`} />
    </>
  )
}
