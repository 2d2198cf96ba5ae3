import { setTimeout as sleep } from 'node:timers/promises'
import type { WriteTracker } from '../database/write-tracker.js'
import type { Reading } from './read.js'

const MAX_READS = 20

/** Ample for the few statements of one document's write. */
const FOREIGN_WRITE_MS = 250

/** Reads again whatever was being written meanwhile, since half a save would be graded as a large edit. */
export async function readWhole(
  writes: WriteTracker,
  collection: string,
  ids: string[],
  read: (ids: string[]) => Promise<Reading>,
): Promise<Reading['answers']> {
  const answers: Reading['answers'] = new Map()
  const waitedFor = new Map<string, number>()
  let open = ids
  for (let round = 0; open.length > 0; round++) {
    if (round === MAX_READS)
      throw new Error(`${collection} ${open[0]} was being saved during each of ${MAX_READS} reads.`)
    const startedAt = Date.now()
    const { result, written } = await writes.during(collection, () => read(open))
    for (const [id, answer] of result.answers) answers.set(id, answer)

    // Another process's write shows only in its timestamp, which is written first.
    const foreign = [...result.writtenAt].filter(
      ([id, at]) =>
        writes.tearsWrites &&
        at > Math.max(writes.lastWriteAt, startedAt - FOREIGN_WRITE_MS) &&
        at !== waitedFor.get(id),
    )
    for (const [id, at] of foreign) {
      waitedFor.set(id, at)
      written.add(id)
    }
    if (foreign.length > 0) await sleep(FOREIGN_WRITE_MS)
    open = open.filter((id) => written.has(id))
  }
  return answers
}
