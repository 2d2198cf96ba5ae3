import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'

/** Changes a file in a copy of an example. */
export function patch(file: string, from: string, to: string): void {
  const text = readFileSync(file, 'utf8')
  if (!text.includes(from)) throw new Error(`${file} no longer holds "${from}".`)
  writeFileSync(file, text.replace(from, to))
}

/** Puts the file into `folder`, and gives its name. */
export function copyMoreOptions(folder: string): string {
  const name = 'more-options.cjs'
  cpSync(path.join(import.meta.dirname, name), path.join(folder, name))
  return name
}
