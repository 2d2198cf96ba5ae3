/** One finding, for an editor. Panels translate it from `kind` and `params`; `detail` is the English. */
export interface Reason {
  kind: string
  detail: string
  /** The path of the field concerned, with no array indexes. */
  field?: string
  params?: Record<string, string | number>
}

export interface Grade {
  significant: boolean
  /** Empty where nothing visible changed. */
  reasons: Reason[]
}
