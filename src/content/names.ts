/** `unitPrice`, `unit_price` and `unit-price` all give `unit price`. */
export function nameWords(name: string): string {
  return name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .replace(/[\s_.:-]+/g, ' ')
    .trim()
    .toLowerCase()
}

/** What to call a field that has no label. */
export function defaultLabel(path: string): string {
  const words = nameWords(path.slice(path.lastIndexOf('.') + 1))
  return words.charAt(0).toUpperCase() + words.slice(1)
}

const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})$`)

/** Never shown, whatever the field holds. */
const RECORDS = anyOf(
  '(created|updated|modified|edited|approved|locked|changed|saved|deleted) by( .+)?',
  'last (edited|modified|updated|saved|changed|reviewed) by|last editor|assignee|assigned to',
  'breadcrumbs?|localizations|populated authors|folder|block (name|type)',
  '(internal|private|admin|staff|reviewer) (notes?|comments?|memo|remarks?)|editor(ial)? (notes|comments)',
  'internal( (name|title|label|id|ref|reference|status|tags?))?|admin (title|label|name)',
  '(review|workflow|approval|translation) (status|stage|state)|strapi (stage|assignee)',
  '(last )?(sync|synced|import|imported|indexed|crawled|fetched) (at|on|date|time|status|state|hash|id|log|errors?)',
  'last (sync|synced|import|imported|indexed)|skip sync|search (index|text|vector|keywords)|embeddings?',
  'analytics|tracking( (code|id|pixel))?|custom (css|styles?)|css|(text|block|inline) styles?',
)

/** Never shown as content when the field holds one plain value. */
const PLAIN_RECORDS = anyOf(
  '(.+ )?(slug|uuid|guid|uid|etag|checksum)|slug lock|generate slug|permalink|id|v|hash|revision|rev',
  '(external|legacy|remote|stripe|shopify|erp|crm|wordpress|wp|document|block|node|anchor|html|css|section) (.+ )?id',
  '(last )?(created|updated|modified|edited|published|saved|checked|viewed|visited|accessed|deleted)( (at|on|date|time))?',
  '(date|time) (created|updated|modified)|lastmod|last (update|change)|timestamp|publish (at|date)|unpublish at',
  '(sort|display|menu|list|nav) ?(order|index|position|key|weight|priority)|sort|sorting|ordering|sortorder',
  '(is )?(featured|pinned|sticky)|no ?index|no ?follow|(meta )?(robots|viewport)|meta keywords|focus keyword',
  'canonical( url)?|(exclude|hide) from (sitemap|search|nav|navigation|menu)|(reading|read) time|word count',
  '((text|content|image|top|bottom|vertical|horizontal) )?(align|alignment|padding)|(css|custom|html) class(es| names?)?',
  '(padding|margin|spacing|border|font|background|bg) (top|bottom|left|right|size|colou?r|style|radius|family|weight)',
  '(text|accent|theme|overlay|button|icon) (colou?r|size|style|variant)|bg|(image|media|text|icon) (position|side)',
  'full width|(open in )?new (tab|window)|anchor|z index|focal [xy]|aspect ratio|autoplay|lazy( load)?',
)

const COUNTED =
  '(page ?)?views?|likes?|dislikes?|clicks?|hits?|visits?|visitors?|shares?|downloads?|plays?|reads?|impressions?|' +
  '(up|down)?votes?|favou?rites?|bookmarks?|reactions?|claps?|comments?|reviews?|ratings|followers?|subscribers?|' +
  'sales|sold|orders|purchases?|wishlists?|viewed|viewcount'

/** Bookkeeping when the field holds a number. */
const COUNTERS = anyOf(
  `((total|num|number of|no of|nb|count|units|times|daily|weekly|monthly|unique) )?(${COUNTED})( (count|counter|total|today))?`,
  '(rating|order) count|order|position|index|priority|counter|popularity( score)?|trending( score)?|version number',
  '(reserved|committed|incoming) (stock|quantity|qty)|(low stock|stock|reorder) (threshold|level alert|point)',
)

/** A matter of looks when the field is a choice or a checkbox. */
const LOOKS = anyOf(
  'layout|template|theme|appearance|animation|margin|spacing|colou?r scheme|background|columns|gap|shadow|rounded|reversed?|invert(ed)?',
)

/** A matter of looks inside a layout block, though a product may have a size or a colour. */
const BLOCK_LOOKS = anyOf(
  'size|width|height|colou?r|style|variant|position|direction|orientation|level|tag|display',
)

const STOCK = anyOf(
  '((current|total|available|units|items|quantity|qty) )?(in )?(stock|inventory)( (count|level|quantity|qty|left|available|on hand))?',
  '(quantity|qty|units|items|seats|tickets|spots|places) (available|left|remaining|on hand)',
  '(available|remaining) (quantity|qty|units|items|seats|tickets|spots|places)|on hand|(lager)?bestand',
)
const STOCK_PARENT = /^$|variant|variation|stock|inventor|warehouse|sku/i

export interface Named {
  name: string
  /** A field type; `json` where nothing is known of what it holds. */
  type: string
  /** The path of the field around it. */
  parent: string
  /** Inside a block or dynamic zone. */
  inBlock: boolean
}

const PLAIN_TYPES = new Set(['text', 'number', 'boolean', 'date', 'choice'])

/** Whether a field's name says that it is kept for the site's own use, or decides only how things look. */
export function isBookkeeping({ name, type, inBlock }: Named): boolean {
  const words = nameWords(name)
  if (name.startsWith('_') || RECORDS.test(words)) return true
  if (!PLAIN_TYPES.has(type)) return false
  if (PLAIN_RECORDS.test(words)) return true
  if (inBlock && /^(class names?|classes|margin|spacing)$/.test(words)) return true
  if (type === 'number') return COUNTERS.test(words) || (inBlock && LOOKS.test(words))
  if (type !== 'choice' && type !== 'boolean') return false
  return LOOKS.test(words) || (inBlock && BLOCK_LOOKS.test(words))
}

/** Whether a number says how many are left. A bare `quantity` deeper down is more often an ingredient's. */
export function isStock({ name, type, parent }: Named): boolean {
  if (type !== 'number') return false
  const words = nameWords(name)
  return STOCK.test(words) || (/^(quantity|qty|available)$/.test(words) && STOCK_PARENT.test(parent))
}
