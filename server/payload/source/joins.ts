import type { JoinQuery, SanitizedCollectionConfig } from 'payload'
import type { Doc } from '../../../src/model/content-type.js'
import { isDoc, toArray } from '../../../src/model/paths.js'
import type { EntityConfig } from './content-types.js'

/** No page shows more, and each one is read again as a linked document. */
const MAX_JOINED = 1000

function joinPaths(config: EntityConfig): string[] {
  const { joins = {}, polymorphicJoins = [] } = config as Partial<SanitizedCollectionConfig>
  return [...Object.values(joins).flat(), ...polymorphicJoins].map(({ joinPath }) => joinPath)
}

export function joinQuery(config: EntityConfig, wanted: string[]): JoinQuery {
  if (wanted.length === 0) return false
  return Object.fromEntries(
    joinPaths(config).map((path) => [path, wanted.includes(path) && { limit: MAX_JOINED }]),
  )
}

/** Turns Payload's `{ docs, hasNextPage }` into the array that any other relation is. */
export function flattenJoins(doc: Doc, paths: string[]): void {
  for (const path of paths) {
    const names = path.split('.')
    const name = names.pop()!
    const holder = names.reduce<unknown>((value, key) => (isDoc(value) ? value[key] : undefined), doc)
    if (isDoc(holder) && isDoc(holder[name])) holder[name] = toArray(holder[name].docs)
  }
}
