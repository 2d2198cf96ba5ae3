import type { FlattenedBlock, FlattenedField, PayloadRequest } from 'payload'
import type { Doc } from '../../../src/model/content-type.js'

type ReadRule = NonNullable<NonNullable<Extract<FlattenedField, { type: 'text' }>['access']>['read']>

/** The fields that have a rule for reading. `open` holds the blocks above, since blocks may nest in a cycle. */
function guarded(
  fields: FlattenedField[],
  req: PayloadRequest,
  prefix = '',
  open: string[] = [],
): { path: string; rule: ReadRule }[] {
  return fields.flatMap((field) => {
    const path = prefix + field.name
    const rule = 'access' in field ? field.access?.read : undefined
    const own = rule ? [{ path, rule }] : []
    if ('flattenedFields' in field) return [...own, ...guarded(field.flattenedFields, req, `${path}.`, open)]
    if (field.type !== 'blocks') return own
    const blocks = (field.blockReferences ?? field.blocks)
      .map((block) => (typeof block === 'string' ? req.payload.blocks[block] : block))
      .filter((block): block is FlattenedBlock => block !== undefined && !open.includes(block.slug))
    const inner = blocks.flatMap((block) =>
      guarded(block.flattenedFields, req, `${path}.`, [...open, block.slug]),
    )
    return [...own, ...inner]
  })
}

/** A rule that throws, as one may when there is no document, counts as a refusal. */
export async function hiddenFields(
  fields: FlattenedField[],
  req: PayloadRequest,
  loadDoc: () => Promise<Doc | undefined>,
): Promise<string[]> {
  const rules = guarded(fields, req)
  const doc = rules.length > 0 ? await loadDoc() : undefined
  const args = { req, id: doc?.id, doc, data: doc, siblingData: doc } as Parameters<ReadRule>[0]
  const answers = await Promise.allSettled(rules.map(async ({ rule }) => rule(args)))
  return rules
    .filter((_, index) => answers[index]?.status !== 'fulfilled' || !answers[index].value)
    .map(({ path }) => path)
}
