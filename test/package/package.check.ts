// `npm run test:package`: what a user installs, tried outside the checkout. The git URL gives the last commit.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, describe, expect, it, type ExpectStatic } from 'vitest'
import { crawl } from '../support/crawl.js'
import { freePort } from '../support/free-port.js'
import { APPS, ROOT, type App } from './apps.js'

const scratch = mkdtempSync(path.join(tmpdir(), 'sitemaps-package-'))
// As in a user's shell: nothing of the test runner's or of the npm script that started it.
const inherited = Object.entries(process.env).filter(
  ([name]) =>
    !/^(npm_(package|lifecycle|config_local_prefix)|VITEST|NODE_(ENV|PATH)$|DATABASE_URL$)/.test(name),
)
const env = {
  ...Object.fromEntries(inherited),
  NEXT_TELEMETRY_DISABLED: '1',
  STRAPI_TELEMETRY_DISABLED: 'true',
}
let tarball = ''

function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) =>
    execFile(command, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout)
      reject(new Error(`${command} ${args.join(' ')}\n${stdout.slice(-3000)}\n${stderr.slice(-3000)}`))
    }),
  )
}

const install = (folder: string, ...what: string[]) =>
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...what)

/** An app of the host alone. Its modules are copied from the example's, which saves compiling the native ones. */
async function freshApp(app: App, source: string): Promise<string> {
  const folder = path.join(scratch, `${app.name}-${source}`)
  mkdirSync(folder)
  app.create(folder)
  await run(folder, 'cp', '-a', path.join(ROOT, 'examples', app.name, 'node_modules'), folder)
  await install(folder)
  expect(existsSync(path.join(folder, 'node_modules/headless-sitemaps'))).toBe(false)
  return folder
}

async function expectSitemap(expect: ExpectStatic, app: App, folder: string, built: boolean): Promise<void> {
  const port = await freePort()
  const [command, ...args] = app.start(port, built)
  const server = spawn(path.join(folder, 'node_modules/.bin', command!), args, {
    cwd: folder,
    env: { ...env, PORT: `${port}` },
    detached: true,
  })
  const ended = once(server, 'exit')
  let output = ''
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (data) => (output += data))
  const get = (name: string) => fetch(`http://127.0.0.1:${port}/${name}`)
  try {
    const urls = () =>
      crawl(get).then(
        (found) => found.urls,
        (error) => (server.exitCode === null ? `${error}\n${output}` : [output]),
      )
    await expect.poll(urls, { timeout: 240_000, interval: 1000 }).toEqual(['https://example.com/blog/hello'])
    if (built) expect((await get('admin')).status).toBe(200)
    expect(await run(folder, 'npx', 'headless-sitemaps', 'check', '--help')).toContain('--json')
  } finally {
    if (server.exitCode === null) process.kill(-server.pid!, 'SIGKILL')
    await ended
  }
}

beforeAll(async () => {
  await run(ROOT, 'node', 'scripts/setup.js', 'payload', 'strapi')
  await run(ROOT, 'npm', 'pack', '--pack-destination', scratch)
  tarball = path.join(scratch, readdirSync(scratch)[0]!)
})
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

describe('the tarball', () => {
  it('passes publint and attw', async () => {
    await run(ROOT, 'npx', 'publint', 'run', tarball, '--strict')
    // Strapi loads its two entries itself, and nobody imports them.
    await run(
      ROOT,
      'npx',
      'attw',
      tarball,
      '--profile',
      'esm-only',
      '--exclude-entrypoints',
      'strapi-server',
      'strapi-admin',
    )
  })

  it('holds the build and its papers, and nothing else', async () => {
    const tops = (await run(ROOT, 'tar', '-tzf', tarball))
      .trim()
      .split('\n')
      .map((file) => file.split('/')[1])
    expect([...new Set(tops)].sort()).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'dist',
      'package.json',
    ])
  })
})

describe.concurrent.each(APPS)('a fresh $name app', (app) => {
  it.for(['tarball', 'git'])('installs the %s and serves a sitemap', async (source, { expect }) => {
    const folder = await freshApp(app, source)
    await install(folder, source === 'git' ? `git+${pathToFileURL(ROOT)}` : tarball)
    expect(app.foreign.filter((name) => existsSync(path.join(folder, 'node_modules', name)))).toEqual([])
    for (const command of app.prepare) await run(folder, 'npx', ...command)
    // Both sources hold the same build, so one admin build for each host is enough.
    if (source === 'tarball') for (const command of app.build) await run(folder, 'npx', ...command)
    await expectSitemap(expect, app, folder, source === 'tarball')
    rmSync(folder, { recursive: true })
  })

  it('loads no code for the other host', () => {
    const { exports } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'))
    const entries = Object.entries<any>(exports).filter(([name]) => name.startsWith(`./${app.name}`))
    const files = new Set(entries.map(([, target]) => path.join(ROOT, target.default ?? target)))
    const imported = new Set<string>()
    for (const file of files) {
      for (const [, name] of readFileSync(file, 'utf8').matchAll(
        /(?:from |import ?\(?|require\()"([^"]+)"/g,
      )) {
        if (!name!.startsWith('.')) imported.add(name!)
        else if (name!.endsWith('.js')) files.add(path.resolve(path.dirname(file), name!))
      }
    }
    const other = app.name === 'payload' ? /strapi/ : /payload/
    expect(imported).toContain('zod')
    expect(
      [...imported, ...[...files].map((file) => path.relative(ROOT, file))].filter((name) =>
        other.test(name),
      ),
    ).toEqual([])
  })
})
