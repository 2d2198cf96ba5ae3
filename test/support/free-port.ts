import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:net'

/** The system hands out ports from here up, and might give one away before its program has started. */
const FIRST_EPHEMERAL = 32_768

/** A loopback port for a program that cannot choose its own. */
export async function freePort(): Promise<number> {
  const port = randomInt(11_000, FIRST_EPHEMERAL)
  const server = createServer().listen(port, '127.0.0.1')
  try {
    await once(server, 'listening')
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return freePort()
    throw error
  }
  await once(server.close(), 'close')
  return port
}
