import { SINGLE_ID } from '../../src/model/content-type.js'
import type { Attribute, Row, Schema } from './strapi-api.js'

export const FILE_UID = 'plugin::upload.file'

export function hasDrafts(schema: Schema): boolean {
  return schema.options?.draftAndPublish === true
}

export function isLocalized(schema: Schema): boolean {
  return schema.pluginOptions?.i18n?.localized === true
}

export function isSingle(schema: Schema): boolean {
  return schema.kind === 'singleType'
}

export function holdsComponents(attribute: Attribute): boolean {
  return attribute.type === 'component' || attribute.type === 'dynamiczone'
}

/** Whether the value lives in a column of the document's own row. */
export function isScalar(attribute: Attribute): boolean {
  return !holdsComponents(attribute) && attribute.type !== 'relation' && attribute.type !== 'media'
}

/** Without Draft & Publish every row is public, whatever its `publishedAt`. */
export function isPublished(schema: Schema, row: Row): boolean {
  return !hasDrafts(schema) || Boolean(row.publishedAt)
}

export function publishedOnly(schema: Schema): Row {
  return hasDrafts(schema) ? { publishedAt: { $notNull: true } } : {}
}

/** The id by which the core knows the document of a row. */
export function idOf(schema: Schema, row: Row): string {
  return isSingle(schema) ? SINGLE_ID : String(row.documentId)
}

export function withIds(schema: Schema, ids: string[]): Row {
  return isSingle(schema) ? {} : { documentId: { $in: ids } }
}

export function timeOf(value: unknown): number {
  return value ? new Date(value as string).getTime() || 0 : 0
}

/** Publishing leaves `updatedAt` at the draft's last save, and a direct write leaves `publishedAt` alone. */
export function publicationTime(row: Row): number {
  return Math.max(timeOf(row.publishedAt), timeOf(row.updatedAt))
}
