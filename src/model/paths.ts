import type { Doc, Field, Reference, RelationField } from './content-type.js'

export function isDoc(value: unknown): value is Doc {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date)
}

export function isRelation(field: Field): field is RelationField {
  return field.type === 'relation' || field.type === 'media'
}

export function toArray(value: unknown): unknown[] {
  if (value === null || value === undefined) return []
  return Array.isArray(value) ? value : [value]
}

/** The fields directly inside a field, those of all its variants together. */
export function childFields(field: Field): Field[] {
  if ('fields' in field) return field.fields
  return 'variants' in field ? Object.values(field.variants ?? {}).flat() : []
}

/** The documents that the value of a relation or media field points at, in order. */
export function referencesOf(field: RelationField, value: unknown): Reference[] {
  return toArray(value).flatMap((item) => {
    const collection = isDoc(item) && typeof item.relationTo === 'string' ? item.relationTo : field.to[0]
    const target = isDoc(item) && 'relationTo' in item ? item.value : item
    const id = isDoc(target) ? target.id : target
    const usable = collection !== undefined && (typeof id === 'string' || typeof id === 'number')
    return usable ? [{ collection, id: String(id) }] : []
  })
}

/** Names a document across all types. */
export function documentKey({ collection, id }: Reference): string {
  return `${collection}/${id}`
}

/** The reverse of `documentKey`: a type's id holds no slash, but a document's may. */
export function parseDocumentKey(key: string): Reference {
  const slash = key.indexOf('/')
  return { collection: key.slice(0, slash), id: key.slice(slash + 1) }
}
