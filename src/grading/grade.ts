import { z } from 'zod'
import type { PageContent } from '../content/model.js'
import type { Grade, Reason } from '../model/reason.js'
import type { GradingOptions, Sensitivity } from './options.js'

export interface GradeSettings {
  locale?: string | undefined
  sensitivity?: Sensitivity | undefined
}

/** Compares a page with its baseline. */
export function gradeContent(before: PageContent, after: PageContent, _settings: GradeSettings = {}): Grade {
  const significant = JSON.stringify(before.pieces) !== JSON.stringify(after.pieces)
  return { significant, reasons: significant ? [{ kind: 'changed', detail: 'The content changed' }] : [] }
}

const graderResult = z.union([
  z.boolean().transform((significant) => ({ significant, reasons: undefined })),
  z.object({
    significant: z.boolean(),
    reasons: z
      .array(z.union([z.string(), z.looseObject({ kind: z.string(), detail: z.string() })]))
      .optional(),
  }),
])

/** `gradeContent`, then the developer's own grader if there is one and anything changed. */
export async function gradePage(
  before: PageContent,
  after: PageContent,
  { collection, locale }: { collection: string; locale: string | undefined },
  { sensitivity, grader }: GradingOptions,
): Promise<Grade> {
  const grade = gradeContent(before, after, { locale, sensitivity })
  const answer = await grader?.({ before, after, collection, locale: locale || undefined, grade })
  if (answer === undefined || answer === null) return grade
  const { significant, reasons = [] } = graderResult.parse(answer)
  return {
    significant,
    reasons: reasons.map((detail): Reason =>
      typeof detail === 'string' ? { kind: 'custom', detail } : detail,
    ),
  }
}
