import { z } from 'zod'

export const gradingOptions = z.strictObject({
  sensitivity: z.enum(['low', 'normal', 'high']).default('normal'),
})

export type GradingOptions = z.output<typeof gradingOptions>
