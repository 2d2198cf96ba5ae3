import { z } from 'zod'
import type { PageContent } from '../content/model.js'
import { readContent } from '../content/read-content.js'
import type { ContentType, Field, Resolve } from '../model/content-type.js'
import { documentKey } from '../model/paths.js'
import type { Grade } from '../model/reason.js'
import { gradeContent } from './grade.js'
import { SENSITIVITIES, type Sensitivity } from './options.js'

const FORMATS = ['markdown', 'html', 'text', 'lexical', 'slate', 'blocks'] as const
export type EditFormat = (typeof FORMATS)[number]

export interface EditedPage {
  title?: string | null
  /** A string, or the editor's JSON for `lexical`, `slate` and `blocks`. */
  body?: unknown
}

export interface GradeEditOptions {
  /** `markdown` by default. */
  format?: EditFormat
  /** Such as `en` or `pt-BR`. Without it, the language is told from the text. */
  locale?: string
  sensitivity?: Sensitivity
}

const optionsSchema = z.strictObject({
  format: z.enum(FORMATS).default('markdown'),
  locale: z.string().nullish(),
  sensitivity: z.enum(SENSITIVITIES).optional(),
})

function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value || 'null') : value
  } catch {
    return value
  }
}

const text = z
  .string('expected a string; for rich text JSON, set format to lexical, slate or blocks')
  .nullish()
const tree = (schema: z.ZodType): z.ZodType => z.preprocess(parsed, schema.nullish()).optional()
const nodes = tree(z.array(z.looseObject({}), 'expected an array of nodes'))
const BODIES: Record<EditFormat, z.ZodType> = {
  markdown: text,
  html: text,
  text,
  lexical: tree(
    z.object({ root: z.looseObject({}, 'expected a root node') }, 'expected a Lexical state, { root: … }'),
  ),
  slate: nodes,
  blocks: nodes,
}

function describe(format: EditFormat): { type: ContentType; schema: z.ZodType<EditedPage> } {
  const fields = [
    { name: 'title', type: 'text' },
    { name: 'body', type: format },
  ] as Field[]
  return {
    type: { id: 'page', key: 'page', name: 'page', label: 'Page', single: false, localized: false, fields },
    schema: z
      .looseObject({ title: z.string().nullish(), body: BODIES[format] }, 'expected { title, body }')
      .refine(
        (page) => 'title' in page || 'body' in page || Object.keys(page).length === 0,
        'expected { title, body }',
      ),
  }
}

const PAGES = new Map(FORMATS.map((format) => [format, describe(format)]))

function check<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const { path, message } = result.error.issues[0]!
  throw new TypeError(`gradeEdit: ${[name, ...path].join('.')}: ${message}`)
}

/** With no media library at hand, an upload is known by its id. */
const resolve: Resolve = (reference) => ({
  type: PAGES.get('text')!.type,
  doc: {},
  file: { url: documentKey(reference).replace('/', ' ') },
})

/**
 * Says whether an edit should move a page's `lastmod`, and why. Pure, and the very code that the plugin uses.
 *
 * @example
 * gradeEdit({ title: 'Tea', body: 'Costs $20.' }, { title: 'Tea', body: 'Costs $25.' }, { format: 'markdown' })
 */
export function gradeEdit(before: EditedPage, after: EditedPage, options: GradeEditOptions = {}): Grade {
  const { format, locale, sensitivity } = check(optionsSchema, options, 'options')
  const { type, schema } = PAGES.get(format)!
  const read = (page: EditedPage, name: string): PageContent =>
    readContent({
      doc: { ...check(schema, page, name) },
      type,
      scope: { ignore: [], follow: [] },
      resolve,
      titlePath: 'title',
    }).content
  return gradeContent(read(before, 'before'), read(after, 'after'), {
    locale: locale ?? undefined,
    sensitivity,
  })
}
