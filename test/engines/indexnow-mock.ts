import { listen, type AtEnd, type Received, type Responder, type Scripted } from './loopback.js'

export interface Submission {
  host: string
  key: string
  keyLocation?: string
  urlList: string[]
}

export interface IndexNowMock {
  endpoint: string
  /** Every request, whatever the answer. */
  requests: Submission[]
  /** The URLs of the requests that were answered by the rules, with a 200. */
  accepted: string[]
  /** Each answers one request, in place of the rules. */
  script: (Scripted | Responder)[]
}

/** The rules of https://www.indexnow.org/documentation. `keyFile` stands for the engine's visit to the site. */
function statusFor(request: Received, keyFile: (url: string) => string | undefined): number {
  const { host, key, keyLocation, urlList } = JSON.parse(request.body) as Submission
  const isJson = request.headers['content-type'] === 'application/json; charset=utf-8'
  if (request.method !== 'POST' || !isJson || !host || !key || !urlList?.length) return 400
  const location = new URL(keyLocation ?? `https://${host}/${key}.txt`)
  const directory = new URL('.', location).href
  const covered = urlList.every((url) => new URL(url).host === host && url.startsWith(directory))
  if (!/^[a-z\d-]{8,128}$/i.test(key) || urlList.length > 10_000 || location.host !== host || !covered)
    return 422
  return keyFile(location.href) === key ? 200 : 403
}

export async function mockIndexNow(
  keyFile: (url: string) => string | undefined,
  atEnd?: AtEnd,
): Promise<IndexNowMock> {
  const mock: IndexNowMock = { endpoint: '', requests: [], accepted: [], script: [] }
  const origin = await listen((request) => {
    if (request.path !== '/indexnow') return { status: 404 }
    const submission = JSON.parse(request.body) as Submission
    mock.requests.push(submission)
    const scripted = mock.script.shift()
    if (scripted) return typeof scripted === 'function' ? scripted(request) : scripted
    const status = statusFor(request, keyFile)
    if (status === 200) mock.accepted.push(...submission.urlList)
    return { status }
  }, atEnd)
  mock.endpoint = `${origin}/indexnow`
  return mock
}
