import type { Payload } from 'payload'
import type { PublicVersion, ReadRequest } from '../../../src/model/content-source.js'
import type { SitemapsAccess } from '../options.js'
import { entityOf } from './entity.js'
import { ownContentTest } from './own-content.js'
import { versionOf } from './read.js'
import { visitorRequest } from './visitor.js'

export async function readVersions(
  payload: Payload,
  { type, ids, locale }: ReadRequest,
  access: SitemapsAccess,
): Promise<Map<string, PublicVersion[]>> {
  const entity = entityOf(payload, type)
  const versions = new Map<string, PublicVersion[]>(ids.map((id) => [id, []]))
  if (!entity.config.versions) return versions
  const req = await visitorRequest(payload, access, { locale })
  const hasOwn = type.localized ? await ownContentTest(entity.config.fields, req) : () => true
  for (const { id, doc } of await entity.findVersions(ids, req))
    if (hasOwn(doc)) versions.get(id)?.push(versionOf(entity, doc))
  return versions
}
