import { cleanText } from '../formats/xml.js'

/** Text as it can be written, or undefined where none is left. */
export function writable(text: string | undefined): string | undefined {
  return text === undefined ? undefined : cleanText(text).trim() || undefined
}

export function writableList(texts: string[] | undefined): string[] | undefined {
  const kept = texts?.flatMap((text) => writable(text) ?? [])
  return kept?.length ? [...new Set(kept)] : undefined
}

/** A copy that can be spread over defaults. */
export function defined<T extends object>(values: T): T {
  const kept = {} as T
  for (const key in values) if (values[key] !== undefined) kept[key] = values[key]
  return kept
}
