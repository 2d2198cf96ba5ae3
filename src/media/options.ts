import { z } from 'zod'

/** Spread into each collection's options. */
export const collectionMediaOptions = {
  images: z.boolean().default(true),
  videos: z.enum(['auto', 'offer']).default('offer'),
  news: z.boolean().default(false),
}

/** The top-level `news` option. */
export const newsOptions = z.strictObject({ publication: z.string().trim().min(1) })
