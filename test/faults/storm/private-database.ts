import { execFile, spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { chmod, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import mongoose from 'mongoose'
import pg from 'pg'
import { freePort } from '../../support/free-port.js'
import { until } from '../until.js'

export type DatabaseKind = 'postgres' | 'mongodb'

/** A server that this test started, and may therefore crash. */
export interface PrivateDatabase {
  url: string
  /** Ends it with no shutdown, so that the next start has to recover. */
  crash(): Promise<void>
  start(): Promise<void>
  remove(): Promise<void>
}

interface Server {
  url: string
  command: [string, ...string[]]
  crashSignal: NodeJS.Signals
  isUp(): Promise<unknown>
}

const NOBODY = 65534
// PostgreSQL refuses to run as root.
const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {}

async function postgres(bin: string, folder: string, port: number): Promise<Server> {
  const data = path.join(folder, 'data')
  const setUp = ['-D', data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync']
  await promisify(execFile)(path.join(bin, 'initdb'), setUp, { ...user, cwd: folder })
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`
  return {
    url,
    command: ['postgres', '-D', data, '-F', '-h', '127.0.0.1', '-p', String(port), '-k', folder],
    // Unlike SIGKILL, it also ends the server's other processes.
    crashSignal: 'SIGQUIT',
    async isUp() {
      const client = new pg.Client(url)
      await client.connect()
      return client.end().then(() => true)
    },
  }
}

function mongodb(folder: string, port: number): Server {
  const host = `127.0.0.1:${port}`
  const flags = `--replSet faults --bind_ip 127.0.0.1 --port ${port} --nounixsocket --wiredTigerCacheSizeGB 0.5`
  // A dead process's transaction keeps its locks for this long: a minute by default.
  const lifetime = ['--setParameter', 'transactionLifetimeLimitSeconds=10']
  return {
    url: `mongodb://${host}/faults?replicaSet=faults`,
    command: ['mongod', '--dbpath', folder, ...flags.split(' '), ...lifetime],
    crashSignal: 'SIGKILL',
    async isUp() {
      const client = new mongoose.mongo.MongoClient(`mongodb://${host}`, { directConnection: true })
      try {
        const admin = client.db('admin')
        const { isWritablePrimary, setName } = await admin.command({ hello: 1 })
        if (!setName) await admin.command({ replSetInitiate: { _id: 'faults', members: [{ _id: 0, host }] } })
        return isWritablePrimary
      } finally {
        await client.close()
      }
    },
  }
}

export async function startPrivateDatabase(kind: DatabaseKind, programs: string): Promise<PrivateDatabase> {
  const bin = path.join(programs, 'bin')
  const folder = await mkdtemp(path.join(tmpdir(), 'sitemaps-faults-'))
  await chmod(folder, 0o777)
  const port = await freePort()
  const server = kind === 'postgres' ? await postgres(bin, folder, port) : mongodb(folder, port)
  let child: ChildProcess

  const database: PrivateDatabase = {
    url: server.url,
    async start() {
      const [name, ...args] = server.command
      child = spawn(path.join(bin, name), args, { ...user, cwd: folder, stdio: 'ignore' })
      await until(`${name} is up`, server.isUp)
    },
    async crash() {
      if (child.kill(server.crashSignal)) await once(child, 'exit')
    },
    async remove() {
      await database.crash()
      await rm(folder, { recursive: true, force: true })
    },
  }
  await database.start().catch((error: unknown) => database.remove().then(() => Promise.reject(error)))
  return database
}
