import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { childPages, localeOf } from '@/site/queries'
import { SITE_NAME, WORDS } from '@/site/settings'
import '@/site/site.css'

export const dynamic = 'force-dynamic'

export const metadata: Metadata = {
  title: { template: `%s · ${SITE_NAME}`, default: SITE_NAME },
  alternates: { types: { 'application/atom+xml': '/sitemap.atom' } },
}

const FILES = ['sitemap.xml', 'sitemap-news.xml', 'sitemap.html', 'sitemap.txt', 'sitemap.rss', 'robots.txt']

export default async function Layout(props: { children: ReactNode; params: Promise<{ locale: string }> }) {
  const locale = localeOf((await props.params).locale)
  const other = locale === 'en' ? 'de' : 'en'
  const pages = (await childPages(locale, undefined)).filter(({ slug }) => slug !== 'home')
  return (
    <html lang={locale}>
      <body>
        <header>
          <a className="brand" href={`/${locale}`}>
            {SITE_NAME}
          </a>
          <nav>
            {pages.map(({ id, slug, title }) => (
              <a key={id} href={`/${locale}/${slug}`}>
                {title}
              </a>
            ))}
            <a href={`/${locale}/blog`}>{WORDS[locale].blog}</a>
            <a href={`/${locale}/contact`}>{WORDS[locale].contact}</a>
            <a href={`/${other}`} hrefLang={other}>
              {other.toUpperCase()}
            </a>
          </nav>
        </header>
        <main>{props.children}</main>
        <footer>
          {FILES.map((file) => (
            <a key={file} href={`/${file}`}>
              {file}
            </a>
          ))}
          <a href="/admin">Admin</a>
        </footer>
      </body>
    </html>
  )
}
