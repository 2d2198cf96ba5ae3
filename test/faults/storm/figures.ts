import type { Caught } from '../process/protocol.js'
import type { Outcome } from './storm.js'

function tally(messages: string[]): Record<string, number> {
  const counts: Record<string, number> = {}
  for (const message of messages) {
    const kind = message.replace(/\b[\da-f]*\d[\da-f]*\b/g, '#').slice(0, 140)
    counts[kind] = (counts[kind] ?? 0) + 1
  }
  return counts
}

export function moments(caught: Caught[]): Record<string, number> {
  const count = (test: (one: Caught) => boolean): number => caught.filter(test).length
  return {
    all: caught.length,
    inSave: count(({ saving }) => saving),
    holdingLease: count(({ token }) => token !== null),
    inCommit: count(({ committing }) => committing),
    inBuild: count(({ building, token }) => building && token !== null),
  }
}

/** What a run did, for its report. */
export function figuresOf({ evidence, kills, pauses, databaseRestarts, logs }: Outcome): object {
  const saves = evidence.journal.posts.flatMap((post) => post.saves)
  return {
    kills: moments(kills),
    pauses: moments(pauses),
    databaseRestarts,
    saves: { all: saves.length, acknowledged: saves.filter((save) => save.acknowledged).length },
    failedSaves: tally(saves.flatMap((save) => save.error ?? [])),
    answers: evidence.crawled.answers,
    fileVersions: evidence.crawled.downloads.length,
    urls: evidence.settled.length,
    withAlternates: evidence.settled.filter(({ alternates }) => alternates).length,
    logged: tally(logs),
  }
}
