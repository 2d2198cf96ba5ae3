import { z } from 'zod'

/** Spread into the top-level options. None of them changes what the ledger holds. */
export const engineOptions = {
  indexNow: z.strictObject({}).optional(),
  searchConsole: z.strictObject({}).optional(),
}
