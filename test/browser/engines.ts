import { ACCOUNT, mockGoogle, type GoogleMock } from '../engines/google-mock.js'
import { mockIndexNow } from '../engines/indexnow-mock.js'

const KEY = '0123456789abcdef0123456789abcdef'

export interface Engines {
  google: GoogleMock
  /** For an app with `more-options.cjs`. */
  env: Record<string, string>
  close(): void
}

/** Mocks of both search engines, for a whole journey. */
export async function mockEngines(): Promise<Engines> {
  const closers: (() => void)[] = []
  const atEnd = (close: () => void) => void closers.push(close)
  const [google, { endpoint }] = await Promise.all([
    mockGoogle(Date.now, atEnd),
    mockIndexNow(() => KEY, atEnd),
  ])
  return {
    google,
    env: {
      ENGINE_OPTIONS: JSON.stringify({ indexNow: { endpoint }, searchConsole: google.options }),
      INDEXNOW_KEY: KEY,
      SEARCH_CONSOLE_CREDENTIALS: JSON.stringify(ACCOUNT),
    },
    close: () => closers.forEach((close) => close()),
  }
}
