import { createPrivateKey, type KeyObject } from 'node:crypto'
import { readFileSync } from 'node:fs'

export interface ServiceAccount {
  email: string
  keyId: string | undefined
  key: KeyObject
}

/** The JSON itself, the path of its file, or the JSON in base64. */
function textOf(value: string): string {
  if (value.includes('{')) return value
  if (!/\.json$/i.test(value)) return Buffer.from(value, 'base64').toString()
  try {
    return readFileSync(value, 'utf8')
  } catch (error) {
    throw new Error(`names a file that cannot be read (${(error as NodeJS.ErrnoException).code})`, {
      cause: error,
    })
  }
}

/**
 * Fields are picked out rather than parsed: env files and hosting panels turn the key's `\n` into line
 * breaks, or escape it or the quotes again, and what they leave is no longer JSON.
 */
function field(text: string, name: string): string | undefined {
  return new RegExp(String.raw`"${name}\\*"\s*:\s*\\*"([^"\\]+)`).exec(text)?.[1]
}

function privateKeyOf(text: string): KeyObject {
  const body = /-----BEGIN PRIVATE KEY-----([^-]*)-----END PRIVATE KEY-----/.exec(text)?.[1] ?? ''
  const der = Buffer.from(body.replace(/\\+[rn]/g, '').replace(/\\+u003d/gi, '='), 'base64')
  try {
    return createPrivateKey({ key: der, format: 'der', type: 'pkcs8' })
  } catch {
    throw new Error('has no whole private_key; paste the key file again')
  }
}

/** @throws an error that completes "<the variable> …" and never quotes the value */
export function readServiceAccount(value: string): ServiceAccount {
  const text = textOf(value)
  const email = field(text, 'client_email')
  if (email) return { email, keyId: field(text, 'private_key_id'), key: privateKeyOf(text) }
  if (field(text, 'client_secret')) throw new Error("holds an OAuth client, not a service account's key")
  throw new Error(
    "has no client_email; give a service account's whole JSON key, in single quotes or base64 if it has several lines",
  )
}
