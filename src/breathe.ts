import { setImmediate } from 'node:timers/promises'

const SLICE_MS = 8
let sliceStart = 0

/** Lets saves and requests in, once a run of background work has had its share of the event loop. */
export async function breathe(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return
  await setImmediate()
  sliceStart = performance.now()
}
