// The generated site: the same words on every host and in every run.
export const SITE_URL = 'https://www.example.com'
export const LOCALES = ['en', 'de'] as const
export type Locale = (typeof LOCALES)[number]
export type Id = string | number
/** As its host stores it. */
export type Image = { id: Id }

interface Run {
  text: string
  bold?: boolean
  url?: string
}

export type Block = { kind: 'heading' | 'paragraph' | 'list'; runs: Run[] } | { kind: 'image'; image: Image }

export interface Post {
  /** Left out for a new document. */
  id?: Id
  locale: Locale
  title?: string
  slug?: string
  body?: Block[]
  hero?: Image
}

const WORDS: Record<Locale, string[]> = {
  en: `the of and to in a is that for with on as was by from this are at which but not have their more when after
    harbour council railway garden season market bridge museum valley kitchen library festival weather journey
    visitors students workers farmers engineers neighbours opened planned measured repaired described followed
    reported changed gathered northern quiet careful public early local wooden narrow modern yearly slowly often`.split(
    /\s+/,
  ),
  de: `der die und in den von zu das mit sich des auf für ist im dem nicht ein eine als auch nach wird über bei
    Hafen Stadtrat Bahnhof Garten Frühling Markt Brücke Museum Straße Küche Bücherei Festspiele Wetter Reise
    Besucher Schüler Arbeiter Bauern Ingenieure Nachbarn eröffnet geplant gemessen erneuert beschrieben
    berichtet geändert gesammelt nördlich ruhig sorgfältig öffentlich früh örtlich schmal jährlich oft`.split(
    /\s+/,
  ),
}

function randomNumbers(seed: number): (below: number) => number {
  let state = seed + 1
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return Math.floor((state / 2 ** 32) * below)
  }
}

/** About 3 kB of text in sections, with links, a list and a picture. A `short` one has a single paragraph. */
export function generatePost(number: number, locale: Locale, images: Image[], short = false): Post {
  const random = randomNumbers(number * LOCALES.length + LOCALES.indexOf(locale))
  const words = (count: number): string =>
    Array.from({ length: count }, () => WORDS[locale][random(WORDS[locale].length)]).join(' ')
  const phrase = (count: number): string => words(count).replace(/^./, (first) => first.toUpperCase())
  const sentence = (): string =>
    `${phrase(6 + random(8))} ${random(4) ? '' : `${random(2000)} `}${words(3)}. `
  const paragraph = (): Block => ({
    kind: 'paragraph',
    runs: [
      { text: sentence() + sentence() },
      { text: phrase(3), ...(random(2) ? { bold: true } : { url: `https://example.org/${random(9999)}` }) },
      { text: ` ${words(5)}. ${sentence()}`.trimEnd() },
    ],
  })
  const section = (): Block[] => [{ kind: 'heading', runs: [{ text: phrase(4) }] }, paragraph(), paragraph()]

  const title = phrase(6)
  const slug = `${title
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z ]/g, '')
    .replaceAll(' ', '-')}-${number}`
  const body: Block[] = short
    ? [paragraph()]
    : [
        paragraph(),
        ...section(),
        { kind: 'image', image: images[(number + 1) % images.length]! },
        ...section(),
        { kind: 'list', runs: [1, 2, 3, 4].map(() => ({ text: phrase(7) })) },
        ...section(),
        ...section(),
      ]
  return { locale, title, slug, body, hero: images[number % images.length] }
}
