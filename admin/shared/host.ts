import { createContext, useContext } from 'react'
import type { Kit } from './kit.js'
import type { StringKey } from './strings/en.js'

export type Params = Record<string, string | number>

/** All that the shared views know of a CMS. Keep the object the same between renders. */
export interface Host {
  kit: Kit
  /** The admin panel's language, as a BCP 47 tag. */
  language: string
  /** Looks up a key of `stringsFor` in the host's translations. Undefined where there is no such key. */
  translate(key: string, params?: Params): string | undefined
  /** Calls the admin API as the current user. `query` is empty or starts with `?`. */
  send(route: string, query: string, init: RequestInit): Promise<Response>
  /** Where the admin panel may load an image from, if at all. By default, from its own address. */
  thumbnailUrl?(url: string): string | undefined
}

export const HostContext = createContext<Host | null>(null)

export function useHost(): Host {
  const host = useContext(HostContext)
  if (!host) throw new Error('A sitemap view needs a HostContext above it.')
  return host
}

export function useKit(): Kit {
  return useHost().kit
}

export type Translate = (key: StringKey, params?: Params) => string
