import { de } from './de.js'
import { en } from './en.js'
import { es } from './es.js'
import { fr } from './fr.js'

const TABLES: Record<string, Record<string, string>> = { en, de, fr, es }

export const LANGUAGES = Object.keys(TABLES)

/** Every string, in English for a language that we lack. Values are written `{name}`, which is valid ICU. */
export function stringsFor(language: string): Record<string, string> {
  return { ...en, ...TABLES[language.slice(0, 2)] }
}
