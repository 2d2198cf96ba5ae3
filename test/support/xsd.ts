import { spawnSync } from 'node:child_process'
import { program, sharedFile } from './needs.js'

const xmllint = program('xmllint')

/** False where the official schemas or xmllint are missing. */
export const canValidate = Boolean(xmllint && sharedFile('xsd'))

/** What xmllint finds wrong with a document; empty if it is valid. */
export function schemaErrors(xml: string | Buffer, schema = 'all.xsd'): string {
  const result = spawnSync(
    xmllint!,
    ['--nonet', '--huge', '--noout', '--schema', sharedFile(`xsd/${schema}`)!, '-'],
    { input: xml },
  )
  return result.status === 0
    ? ''
    : result.stderr.toString().slice(0, 2000) || `xmllint ended with ${result.status}`
}
