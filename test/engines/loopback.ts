import { createServer, type IncomingHttpHeaders } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { listenOnLoopback } from '../support/listen.js'

export interface Received {
  method: string
  /** As sent, with its escapes and query. */
  path: string
  headers: IncomingHttpHeaders
  body: string
}

export interface Scripted {
  status: number
  headers?: Record<string, string>
  body?: unknown
}

export type Responder = (request: Received) => Scripted | 'reset' | Promise<Scripted | 'reset'>

export const never = <Value>(): Promise<Value> => new Promise(() => {})

/** Is handed the function that closes a server. */
export type AtEnd = (close: () => void) => void

/** A server on 127.0.0.1 that lives, by default, as long as the test. Gives its origin. */
export async function listen(respond: Responder, atEnd: AtEnd = onTestFinished): Promise<string> {
  const server = createServer(async (request, response) => {
    const { method = '', url: path = '', headers } = request
    const reply = await respond({ method, path, headers, body: await text(request) })
    if (reply === 'reset') return void response.destroy()
    response.writeHead(reply.status, reply.headers)
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body))
  })
  const port = await listenOnLoopback(server)
  atEnd(() => void server.close().closeAllConnections())
  return `http://127.0.0.1:${port}`
}

/** Keeps every test on this machine, whatever the code under test asks for. */
export const loopbackFetch: typeof fetch = (url, init) => {
  if (new URL(String(url)).hostname !== '127.0.0.1') throw new Error(`A test asked for ${String(url)}.`)
  return fetch(url, init)
}
