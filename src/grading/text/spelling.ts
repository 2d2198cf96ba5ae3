import { distance } from 'fastest-levenshtein'
import { commonEnds } from '../sequences.js'

/** Prefixes that turn a word into its opposite. */
const NEGATING =
  /^(?:un|in|im|il|ir|non|dis|de|des|mis|anti|a|an|ne|nie|on|o|u|не|без|бес|анти|ن|불|비|무|미)$/

/** Beginnings and endings that make other words of one stem: `import` and `export`, `useful` and `useless`. */
const AFFIXES = new Set(
  `in im ex de en dis re un pre post pro con sub super over under up down on off out hyper hypo micro macro milli kilo mega giga
  inter intra extra min max a e as des bi tri uni mono multi semi ab an auf aus ein zu vor nach uber unter ver ent be
  при у вы в за от до пере под`.split(/\s+/),
)
const OPPOSED_ENDINGS = /(?:ful|less|los|lose|frei|voll|(?<=[ynr])ees?)$/

/** Letters that Arabic and Hebrew write or leave out, or confuse. */
const WEAK_LETTERS = /[اويهءאהוי]/g
const CONSONANTAL = /^[\p{sc=Arabic}\p{sc=Hebrew}]/u
const ENGLISH_ENDING = /^(?:|e|s|es|d|\w?ed|\w?ing|ly|ally|y|ies|ied|ily|n|en|al|ion|ation|ment)$/

/** What is left of two words without their common beginning and end. */
function difference(a: string, b: string): { start: number; end: number; left: string; right: string } {
  const [start, end] = commonEnds(a, b, Object.is)
  return { start, end, left: a.slice(start, a.length - end), right: b.slice(start, b.length - end) }
}

/** Whether `word` is `stem` with a negating prefix. */
export function negates(word: string, stem: string): boolean {
  const prefix = word.slice(0, -stem.length)
  if (!word.endsWith(stem) || !NEGATING.test(prefix)) return false
  return stem.length >= (/^[a-z]$/.test(prefix) ? 6 : 2) && !(prefix.length === 1 && stem.startsWith(prefix))
}

/** Whether two words share a stem and differ in an affix that has a meaning. */
export function differInAffix(a: string, b: string): boolean {
  const { start, end, left, right } = difference(a, b)
  if (start >= 3 && OPPOSED_ENDINGS.exec(a)?.[0].slice(0, 2) !== OPPOSED_ENDINGS.exec(b)?.[0].slice(0, 2))
    if (left.length + right.length > 1 && !isSlip(a, b)) return true
  for (let stem = end; stem >= 3; stem--) {
    const [first, second] = [a.slice(0, -stem), b.slice(0, -stem)]
    // `in` and `im`, or `en` and `in`, are more often two spellings.
    const alike = /^[ei][nm]$/.test(first) && /^[ei][nm]$/.test(second)
    if (AFFIXES.has(first) && AFFIXES.has(second) && !alike && first.length + second.length > 2) return true
  }
  return false
}

/** Two letters swapped, or one doubled: a slip of the hand that rarely gives another word. */
export function isSlip(a: string, b: string): boolean {
  const { left, right } = difference(a, b)
  if (left.length === 2 && right === left[1]! + left[0]!) return a.length > 2
  const single = (word: string): string => word.replace(/(.)\1+/gu, '$1')
  return a.length > 3 && b.length > 3 && single(a) === single(b)
}

/** Whether two words are forms of one. */
export function isInflection(a: string, b: string, language: string): boolean {
  const [stem] = commonEnds(a, b, Object.is)
  const tails = [a.slice(stem), b.slice(stem)]
  if (language === 'en')
    return [stem, stem - 1].some(
      (at) =>
        at >= 2 + Number(at < stem) && ENGLISH_ENDING.test(a.slice(at)) && ENGLISH_ENDING.test(b.slice(at)),
    )
  const longest = Math.max(...tails.map((tail) => tail.length))
  if (/^[\p{sc=Han}\p{sc=Hangul}]/u.test(a))
    return language === 'ko' ? stem >= 2 && longest <= 3 : stem > 0 && !/\p{sc=Han}/u.test(tails.join(''))
  return stem >= 3 && longest <= Math.min(5, stem - 2)
}

/** Whether two spellings are near enough to be one word. `strict` is for words that may be names. */
export function isTypo(first: string, second: string, strict: boolean): boolean {
  if (/\d/.test(first + second) || /\p{sc=Han}/u.test(first + second)) return false
  if (isSlip(first, second)) return true
  // A Korean syllable is two or three letters.
  const [a, b] = [first.normalize('NFD'), second.normalize('NFD')]
  const length = Math.max(a.length, b.length)
  const edits = distance(a, b)
  const { start, end, left, right } = difference(a, b)
  if (CONSONANTAL.test(a)) return edits === 1 && (length > 5 || !(left + right).replace(WEAK_LETTERS, ''))
  if (strict) return edits === 1 && length >= (left && right ? 9 : 7) && start > 0 && end > 0
  if (edits === 1)
    return left && right
      ? length > 5 || (start > 0 && /^[aeiouy]+$|^[szc]+$/.test(left + right) && length > 4)
      : length > 3
  return start > 0 && ((edits === 2 && length >= 7) || (edits === 3 && length >= 11))
}

/** Whether one word is the other cut short, as `config` is. */
export function isClipping(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a]
  return short.length >= 4 && long.length > short.length + 3 && long.startsWith(short)
}

let bySound: { collator: Intl.Collator; landmarks: string[] } | undefined

/** Whether two Chinese characters sound alike, as those that a pinyin keyboard confuses do: they sort close together. */
export function soundAlike(a: string, b: string): boolean {
  if (!bySound) {
    const collator = new Intl.Collator('zh-u-co-pinyin')
    const landmarks = Array.from({ length: 520 }, (_item, index) => String.fromCodePoint(0x4e00 + index * 40))
    bySound = { collator, landmarks }
  }
  const { collator, landmarks } = bySound
  return landmarks.filter((mark) => collator.compare(mark, a) !== collator.compare(mark, b)).length <= 5
}
