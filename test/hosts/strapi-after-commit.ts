/**
 * Strapi reads an entry for its webhooks after each commit, and neither awaits nor catches that read. A shutdown or
 * a crash of the database meanwhile ends the process, with or without the plugin, which has no such callbacks.
 */
export function followCommitCallbacks(db: any, onFailure?: (error: Error) => void): () => Promise<unknown> {
  const running = new Set<Promise<unknown>>()
  const followed = (callback: () => unknown) => () => {
    const result = Promise.resolve(callback())
    running.add(result)
    return result.finally(() => running.delete(result)).catch(onFailure)
  }
  const transaction = db.transaction.bind(db)
  db.transaction = (work?: (tools: object) => unknown) =>
    transaction(
      work &&
        ((tools: any) =>
          work({ ...tools, onCommit: (callback: () => unknown) => tools.onCommit(followed(callback)) })),
    )
  return () => Promise.allSettled(running)
}
