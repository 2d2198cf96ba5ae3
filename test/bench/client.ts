import { once } from 'node:events'
import { Agent, request, type IncomingHttpHeaders, type IncomingMessage } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'

export interface Asking {
  headers?: Record<string, string>
  /** Sent as JSON, in a POST. */
  body?: unknown
  /** Reads no faster than this. */
  bytesPerSecond?: number
}

export interface Reply {
  status: number
  headers: IncomingHttpHeaders
  /** Until the last byte. Unpacking and checking are not timed. */
  ms: number
  /** As sent. */
  bytes: number
  body(): Buffer
}

// Below the five seconds after which a server closes an idle connection.
const agent = new Agent({ keepAlive: true, timeout: 2000 })

/** Not `fetch`, which would unpack inside the timing, and give up on a long build. */
export async function ask(url: string, { headers, body, bytesPerSecond }: Asking = {}): Promise<Reply> {
  const started = performance.now()
  const post = body !== undefined
  const outgoing = request(url, {
    agent,
    method: post ? 'POST' : 'GET',
    headers: { ...(post && { 'content-type': 'application/json' }), ...headers },
  }).end(post ? JSON.stringify(body) : undefined)
  const [incoming] = (await once(outgoing, 'response').catch((error: NodeJS.ErrnoException) => {
    // A server may close a connection that it takes for idle, while a slow client still reads from it.
    if (outgoing.reusedSocket && error.code === 'ECONNRESET') return []
    throw error
  })) as IncomingMessage[]
  if (!incoming) return ask(url, { headers, body, bytesPerSecond })
  const chunks: Buffer[] = []
  let bytes = 0
  incoming.on('data', (chunk: Buffer) => {
    chunks.push(chunk)
    bytes += chunk.length
    if (!bytesPerSecond) return
    incoming.pause()
    void sleep((chunk.length / bytesPerSecond) * 1000).then(() => incoming.resume())
  })
  await once(incoming, 'end')
  return {
    status: incoming.statusCode!,
    headers: incoming.headers,
    ms: performance.now() - started,
    bytes,
    body: () =>
      incoming.headers['content-encoding'] === 'gzip'
        ? gunzipSync(Buffer.concat(chunks))
        : Buffer.concat(chunks),
  }
}

export async function askOk(url: string, asking?: Asking): Promise<Reply> {
  const reply = await ask(url, asking)
  if (reply.status !== 200)
    throw new Error(`${url} answered ${reply.status}: ${reply.body().toString().slice(0, 300)}`)
  return reply
}

export const jsonOf = (reply: Reply): any => JSON.parse(reply.body().toString())
