import { RichText } from '@payloadcms/richtext-lexical/react'
import type { ReactNode } from 'react'
import type { Post } from '@/payload-types'

type Content = Pick<Post, 'title' | 'summary' | 'hero' | 'body'>

function Picture({ media }: { media: Post['hero'] }) {
  if (typeof media !== 'object' || !media?.url) return null
  const { url, alt, width, height } = media
  return <img src={url} alt={alt ?? ''} width={width ?? undefined} height={height ?? undefined} />
}

export function Article({ content, note }: { content: Content; note?: ReactNode }) {
  return (
    <article>
      <h1>{content.title}</h1>
      {content.summary && <p className="summary">{content.summary}</p>}
      {note && <p className="note">{note}</p>}
      <Picture media={content.hero} />
      {content.body && <RichText className="prose" data={content.body} />}
    </article>
  )
}

export function Cards({ items, base }: { items: (Content & Pick<Post, 'id' | 'slug'>)[]; base: string }) {
  return (
    <ul className="cards">
      {items.map(({ id, slug, title, summary, hero }) => (
        <li key={id}>
          <a href={`${base}/${slug}`}>
            <Picture media={hero} />
            <strong>{title}</strong>
            <span>{summary}</span>
          </a>
        </li>
      ))}
    </ul>
  )
}
