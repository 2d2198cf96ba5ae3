// Production builds of the two apps, kept for as long as they and the package stay the same.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import path from 'node:path'
import { ROOT, WORK_FOLDER, type Host } from './cell.js'

const PEERS = path.join(import.meta.dirname, 'peers')
export const NEXT = path.join(ROOT, 'node_modules/next/dist/bin/next')
export const NEXT_ENV = { BENCH_ROOT: ROOT, NEXT_TELEMETRY_DISABLED: '1' }

function digestOf(folders: string[]): string {
  const hash = createHash('sha256')
  for (const folder of folders)
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort())
      if (/\.(c?js|json)$/.test(file)) hash.update(readFileSync(path.join(folder, file)))
  return hash.digest('hex').slice(0, 10)
}

function copyPackage(to: string): void {
  for (const part of ['package.json', 'dist'])
    cpSync(path.join(ROOT, part), path.join(to, part), { recursive: true })
}

const BUILDERS: Record<Host, (app: string) => void> = {
  payload(app) {
    copyPackage(path.join(app, 'node_modules/headless-sitemaps'))
    execFileSync(process.execPath, [NEXT, 'build'], { cwd: app, env: { ...process.env, ...NEXT_ENV } })
  },
  strapi(app) {
    if (!existsSync(path.join(PEERS, 'node_modules')))
      execFileSync('npm', ['ci', '--no-audit', '--no-fund'], { cwd: PEERS, stdio: 'inherit' })
    copyPackage(path.join(app, 'plugin'))
    symlinkSync(path.join(PEERS, 'node_modules'), path.join(app, 'node_modules'))
    mkdirSync(path.join(app, 'public/uploads'), { recursive: true })
  },
}

/** Gives the app's folder. With `reuse`, the last build will do even if the package has changed since. */
export function buildApp(host: Host, reuse: boolean): string {
  const latest = path.join(WORK_FOLDER, `apps/${host}.txt`)
  if (reuse && existsSync(latest)) return readFileSync(latest, 'utf8')
  execFileSync('npm', ['run', '--silent', 'build:code'], { cwd: ROOT, stdio: 'pipe' })
  const source = path.join(import.meta.dirname, 'apps', host)
  const app = path.join(WORK_FOLDER, 'apps', `${host}-${digestOf([source, path.join(ROOT, 'dist')])}`)
  if (!existsSync(path.join(app, 'built'))) {
    console.log(`Building the ${host} app…`)
    rmSync(app, { recursive: true, force: true })
    cpSync(source, app, { recursive: true })
    BUILDERS[host](app)
    writeFileSync(path.join(app, 'built'), '')
  }
  writeFileSync(latest, app)
  return app
}
