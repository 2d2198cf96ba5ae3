import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { nameOf, WORK_FOLDER, type Cell } from './cell.js'
import type { Figures } from './measures/measure.js'

export interface Taken {
  at: string
  /** The machine's load average at the end, which shows a run that had to share it. */
  load: number
  figures: Figures
}

/** By contender, then by measure. */
export type Results = Record<string, Record<string, Taken>>

export const RESULTS_FOLDER = path.join(WORK_FOLDER, 'results')
const fileOf = (cell: Cell): string => path.join(RESULTS_FOLDER, `${nameOf(cell)}.json`)

export function readResults(cell: Cell): Results {
  return existsSync(fileOf(cell)) ? JSON.parse(readFileSync(fileOf(cell), 'utf8')) : {}
}

/** With nothing taken, it forgets the earlier result, so that a failure leaves no old figure standing. */
export function record(cell: Cell, contender: string, measure: string, taken?: Taken): void {
  const results = readResults(cell)
  const updated = { ...results, [contender]: { ...results[contender], [measure]: taken } }
  mkdirSync(RESULTS_FOLDER, { recursive: true })
  writeFileSync(fileOf(cell), JSON.stringify(updated, null, 2))
}

export function figuresOf(results: Results, contender: string): Figures {
  return Object.assign({}, ...Object.values(results[contender] ?? {}).map(({ figures }) => figures))
}
