/**
 * Runs `job` once at a time. Calls that come during a run share one further run, so none of them
 * is answered by a run that began before it.
 */
export function gathered(job: () => Promise<void>): () => Promise<void> {
  let last: Promise<void> = Promise.resolve()
  let next: Promise<void> | undefined
  const start = (): Promise<void> => {
    next = undefined
    return job()
  }
  return () => (next ??= last = last.then(start, start))
}
