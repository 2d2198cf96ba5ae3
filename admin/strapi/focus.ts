import { useEffect, useState } from 'react'

/** Strapi's modal gives the focus back only to a trigger of its own, and otherwise drops it. */
export function useReturnFocus(): void {
  const [opener] = useState(() => document.activeElement)
  useEffect(
    () => () => {
      // Once the modal no longer holds the focus in.
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus())
    },
    [opener],
  )
}
