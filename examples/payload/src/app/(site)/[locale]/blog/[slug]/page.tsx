import type { Metadata } from 'next'
import { Article } from '@/site/components'
import { findPost, lastmodOf, localeOf } from '@/site/queries'
import { WORDS } from '@/site/settings'

type Props = { params: Promise<{ locale: string; slug: string }> }

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { locale, slug } = await params
  const post = await findPost(localeOf(locale), slug)
  return { title: post.title, description: post.summary }
}

export default async function Post({ params }: Props) {
  const { locale: code, slug } = await params
  const locale = localeOf(code)
  const post = await findPost(locale, slug)
  const lastmod = await lastmodOf(post, locale)
  const format = new Intl.DateTimeFormat(locale, { dateStyle: 'long', timeStyle: 'long', timeZone: 'UTC' })
  const note = lastmod && (
    <>
      {WORDS[locale].updated}: <time dateTime={lastmod}>{format.format(new Date(lastmod))}</time>
    </>
  )
  return <Article content={post} note={note} />
}
