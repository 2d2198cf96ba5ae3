import MarkdownIt from 'markdown-it'

const markdown = new MarkdownIt({ html: true })
// Addresses are compared and listed as stored, and never shown.
markdown.normalizeLink = (url) => url
markdown.validateLink = () => true

/** Anything that Markdown or HTML could give a meaning to. Text without it needs no parser. */
const MARKUP = /[<&*_`[\\|{~#]|^(?:[ \t]*(?:[-+>=:]|\d+[.)](?:\s|$))| {4}|\t|import |export )/m

export function hasMarkup(text: string): boolean {
  return MARKUP.test(text)
}

/** A template variable before a path, as in `[text]({{ site.url }}/about)`, whose spaces would undo the link. */
const ADDRESS_PREFIX = /(?<=\]\(|\]: ?|(?:href|src)=["'])\{\{ ?[\w.]+ ?\}\}(?=\/)/g
const MDX_IMPORT = /^import\s[^\n]*['"];?\s*$/

/** Syntax of MDX and of common Markdown extensions that a visitor never sees. */
const UNSEEN = new RegExp(
  [
    String.raw`\{/\*[^]{0,2000}?\*/\}`,
    String.raw`\{:[^{}\n]{0,200}\}`,
    String.raw`\{ ?[#.][\w-][^{}\n]{0,200}\}`,
    String.raw`\{%-? ?(?:end\w+|raw|highlight[^%\n]{0,50}) ?-?%\}`,
    String.raw`^:{3,}(?: ?[\w-]+)?`,
    String.raw`^\[!\w+\]`,
    String.raw`\[\^[\w-]{1,50}\]:?`,
    String.raw`^\[ \] `,
  ].join('|'),
  'gm',
)

export function cleanMarkdownText(text: string): string {
  return /[{:[]/.test(text) ? text.replace(UNSEEN, '').replace(/^\[x\] /i, '☑ ') : text
}

export function markdownToHtml(source: string): string {
  const tokens = markdown.parse(source.includes('{{') ? source.replace(ADDRESS_PREFIX, '') : source, {})
  for (const token of tokens) {
    // Indented HTML is far more often tidy markup than a code sample.
    if (token.type === 'code_block' && /^\s*<[a-z/!]/i.test(token.content)) token.type = 'html_block'
    else if (token.type === 'inline' && token.content.split('\n').every((line) => MDX_IMPORT.test(line)))
      token.children = []
  }
  return markdown.renderer.render(tokens, markdown.options, {})
}
