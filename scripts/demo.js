// What the demos share.
import { execFileSync, spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

export function exampleFolder(name) {
  return path.resolve(import.meta.dirname, '../examples', name)
}

export function setUp(name) {
  execFileSync(process.execPath, [path.join(import.meta.dirname, 'setup.js'), name], { stdio: 'inherit' })
}

/** Runs a Node program in the example until it is stopped, and prints the addresses once the sitemap answers. */
export async function serveExample({ example, command, env, origin, login }) {
  const server = spawn(process.execPath, command, {
    cwd: example,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  })
  server.on('exit', (code) => process.exit(code ?? 0))
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal))

  const answers = () =>
    fetch(`${origin}/sitemap.xml`).then(
      ({ ok }) => ok,
      () => false,
    )
  while (!(await answers())) await sleep(500)

  const { email, password } = JSON.parse(readFileSync(path.join(example, login), 'utf8'))
  console.log(`
  Site      ${origin}
  Sitemap   ${origin}/sitemap.xml
  Admin     ${origin}/admin
  Log in as ${email} with the password ${password}
`)
}
