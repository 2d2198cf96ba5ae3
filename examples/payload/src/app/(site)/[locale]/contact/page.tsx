import type { Metadata } from 'next'
import { Article } from '@/site/components'
import { findContact, localeOf } from '@/site/queries'

type Props = { params: Promise<{ locale: string }> }

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await findContact(localeOf((await params).locale))).title }
}

export default async function Contact({ params }: Props) {
  return <Article content={await findContact(localeOf((await params).locale))} />
}
