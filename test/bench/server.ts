import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { freePort } from '../support/free-port.js'
import { NEXT, NEXT_ENV } from './apps.js'
import type { Host } from './cell.js'
import { ask, askOk, jsonOf } from './client.js'

/** A CMS in a process of its own. Its memory and CPU time are read from Linux's /proc. */
export interface Server {
  origin: string
  /** When the CMS had started its plugins. */
  startedAt: number
  /** Runs one of the app's actions. */
  call<T = any>(action: string, input?: unknown): Promise<T>
  cpuMs(): number
  memoryMb(): { now: number; peak: number }
  forgetPeak(): void
  stop(): Promise<void>
}

const MS_PER_TICK = 10

export function environmentOf(settings: object): NodeJS.ProcessEnv {
  return { ...process.env, ...NEXT_ENV, BENCH_SETTINGS: JSON.stringify(settings) }
}

export async function startServer(host: Host, app: string, settings: object): Promise<Server> {
  const port = await freePort()
  const origin = `http://127.0.0.1:${port}`
  const script = host === 'payload' ? [NEXT, 'start', '--hostname', '127.0.0.1'] : ['start.cjs']
  const child = spawn(process.execPath, [...(process.env.BENCH_NODE_FLAGS?.split(' ') ?? []), ...script], {
    cwd: app,
    env: { ...environmentOf(settings), NODE_ENV: 'production', PORT: String(port) },
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-3000)))
  const kill = (): boolean => child.kill('SIGKILL')
  process.on('exit', kill)
  const ended = once(child, 'exit').then(() => process.off('exit', kill))
  const proc = (file: string): string => `/proc/${child.pid}/${file}`

  async function call(action: string, input: unknown = null): Promise<any> {
    try {
      return jsonOf(await askOk(`${origin}/bench/${action}`, { body: { input } }))
    } catch (error) {
      throw new Error(`${action}: ${(error as Error).message}\n${output}`, { cause: error })
    }
  }

  // An ordinary request, so that no measure pays for loading the host's own routes.
  while (!(await ask(`${origin}/api/users/me`).catch(() => undefined))) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${host} did not start:\n${output}`)
    await sleep(50)
  }
  return {
    origin,
    startedAt: (await call('ping')).startedAt,
    call,
    cpuMs() {
      const fields = readFileSync(proc('stat'), 'utf8').split(') ').at(-1)!.split(' ')
      return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK
    },
    memoryMb() {
      const status = readFileSync(proc('status'), 'utf8')
      const read = (name: string): number => Number(RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]) / 1024
      return { now: read('VmRSS'), peak: read('VmHWM') }
    },
    forgetPeak: () => writeFileSync(proc('clear_refs'), '5'),
    async stop() {
      child.kill('SIGTERM')
      const timer = setTimeout(kill, 10_000)
      await ended.finally(() => clearTimeout(timer))
    },
  }
}
