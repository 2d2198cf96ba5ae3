/** A page that every format can hold. */
export interface Run {
  text: string
  bold?: boolean
  href?: string
}
export type Block =
  | { type: 'paragraph' | 'heading'; runs: Run[] }
  | { type: 'list'; items: Run[][] }
  | { type: 'code'; code: string }

export const paragraph = (text: string): Block => ({ type: 'paragraph', runs: [{ text }] })

function markdown(blocks: Block[]): string {
  const line = (runs: Run[]) =>
    runs.map(({ text, bold, href }) => (href ? `[${text}](${href})` : bold ? `**${text}**` : text)).join(' ')
  const write = (block: Block) => {
    if (block.type === 'code') return `\`\`\`js\n${block.code}\n\`\`\``
    if (block.type === 'list') return block.items.map((item) => `- ${line(item)}`).join('\n')
    return (block.type === 'heading' ? '## ' : '') + line(block.runs)
  }
  return blocks.map(write).join('\n\n')
}

function html(blocks: Block[]): string {
  const line = (runs: Run[]) =>
    runs
      .map(({ text, bold, href }) =>
        href ? `<a href="${href}">${text}</a>` : bold ? `<b>${text}</b>` : text,
      )
      .join(' ')
  const write = (block: Block) => {
    if (block.type === 'code') return `<pre><code>${block.code}</code></pre>`
    if (block.type === 'list')
      return `<ul>${block.items.map((item) => `<li>${line(item)}</li>`).join('')}</ul>`
    return block.type === 'heading' ? `<h2>${line(block.runs)}</h2>` : `<p>${line(block.runs)}</p>`
  }
  return blocks.map(write).join('\n')
}

interface Dialect {
  text(text: string, bold?: boolean): object
  link(url: string): object
  paragraph: object
  heading: object
  list: object
  item: object
}

function tree(blocks: Block[], dialect: Dialect): object[] {
  const line = (runs: Run[]) =>
    runs.flatMap(({ text, bold, href }, index) => [
      ...(index > 0 ? [dialect.text(' ')] : []),
      href ? { ...dialect.link(href), children: [dialect.text(text)] } : dialect.text(text, bold),
    ])
  return blocks.map((block) => {
    if (block.type === 'code') return { type: 'code', children: [dialect.text(block.code)] }
    if (block.type !== 'list') return { ...dialect[block.type], children: line(block.runs) }
    return {
      ...dialect.list,
      children: block.items.map((item) => ({ ...dialect.item, children: line(item) })),
    }
  })
}

const LEXICAL: Dialect = {
  text: (text, bold) => ({ type: 'text', text, format: bold ? 1 : 0, mode: 'normal', version: 1 }),
  link: (url) => ({ type: 'link', id: String(Math.random()), fields: { linkType: 'custom', url } }),
  paragraph: { type: 'paragraph', direction: 'ltr' },
  heading: { type: 'heading', tag: 'h2' },
  list: { type: 'list', listType: 'bullet' },
  item: { type: 'listitem', value: 1 },
}
const SLATE: Dialect = {
  text: (text, bold) => ({ text, bold }),
  link: (url) => ({ type: 'link', linkType: 'custom', url }),
  paragraph: {},
  heading: { type: 'h2' },
  list: { type: 'ul' },
  item: { type: 'li' },
}
const BLOCKS: Dialect = {
  text: (text, bold) => ({ type: 'text', text, bold }),
  link: (url) => ({ type: 'link', url }),
  paragraph: { type: 'paragraph' },
  heading: { type: 'heading', level: 2 },
  list: { type: 'list', format: 'unordered' },
  item: { type: 'list-item' },
}

export const WRITERS = {
  markdown,
  text: markdown,
  html,
  lexical: (blocks: Block[]) => ({ root: { type: 'root', children: tree(blocks, LEXICAL) } }),
  slate: (blocks: Block[]) => tree(blocks, SLATE),
  blocks: (blocks: Block[]) => tree(blocks, BLOCKS),
}

export type Format = keyof typeof WRITERS
