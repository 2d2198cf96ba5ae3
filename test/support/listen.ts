import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'

/** Starts a server on 127.0.0.1, and gives its port. */
export async function listenOnLoopback(server: Server, port = 0): Promise<number> {
  // Under load, a timeout would close a connection just as a client uses it again.
  server.keepAliveTimeout = 0
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return (server.address() as AddressInfo).port
}
