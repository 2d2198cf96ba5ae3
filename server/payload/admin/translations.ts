import type { Config } from 'payload'
import { NAMESPACE } from '../../../admin/payload/paths.js'
import { LANGUAGES, stringsFor } from '../../../admin/shared/strings/index.js'

type Translations = Record<string, Record<string, object | undefined> | undefined>

function inPayloadSyntax(strings: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(strings).map(([key, text]) => [key, text.replace(/\{\w+\}/g, '{$&}')]),
  )
}

/** Payload falls back to no other language, so each gets every string. The project's own strings win. */
export function withTranslations(i18n: Config['i18n']): Config['i18n'] {
  const given = (i18n?.translations ?? {}) as Translations
  const languages = new Set([...LANGUAGES, ...Object.keys(i18n?.supportedLanguages ?? {})])
  const ours = [...languages].map((language) => {
    const strings = { ...inPayloadSyntax(stringsFor(language)), ...given[language]?.[NAMESPACE] }
    return [language, { ...given[language], [NAMESPACE]: strings }]
  })
  return { ...i18n, translations: { ...given, ...Object.fromEntries(ours) } }
}
