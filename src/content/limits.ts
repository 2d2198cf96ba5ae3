/** The most characters of Markdown and HTML parsed for one page. */
export const MAX_MARKUP_LENGTH = 200_000
/** The most fields and rich text nodes read for one page. */
export const MAX_NODES = 30_000
/** How deep fields, followed documents and rich text nodes may nest, all together. */
export const MAX_DEPTH = 100

/** Ends the reading of one field, which is then kept as a hash. */
export class PastLimit extends Error {}

/** What one page may still use. */
export class Budget {
  private characters = MAX_MARKUP_LENGTH
  private nodes = MAX_NODES

  allowsMarkup(length: number): boolean {
    if (length > this.characters) return false
    this.characters -= length
    return true
  }

  spendNode(depth: number): void {
    if (--this.nodes < 0 || depth > MAX_DEPTH) throw new PastLimit()
  }
}
