import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'

export interface LabelledEdit {
  id: string
  repo: string
  path: string
  language: string
  label: 'significant' | 'minor'
  kind: string
  why: string
  before: { title: string; body: string }
  after: { title: string; body: string }
}

export function readEdits(file: string): LabelledEdit[] {
  const lines = gunzipSync(readFileSync(file)).toString().trim().split('\n')
  return lines.map((line) => JSON.parse(line))
}

/** A third of the pages, with all their edits. The rules were written without sight of them. */
export function isHeldOut({ repo, path }: LabelledEdit): boolean {
  return hash('sha256', `${repo}/${path}`, 'buffer').readUInt32BE() % 3 === 0
}
