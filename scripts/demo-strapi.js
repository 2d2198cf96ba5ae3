// Runs the Strapi example: installs what is missing, builds, starts, and says where to look.
import { execFileSync, spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

const example = path.resolve(import.meta.dirname, '../examples/strapi')
const strapi = path.join(example, 'node_modules/@strapi/strapi/bin/strapi.js')
const port = process.env.PORT ?? 1337
const origin = `http://localhost:${port}`
const inExample = {
  cwd: example,
  stdio: 'inherit',
  env: { ...process.env, STRAPI_TELEMETRY_DISABLED: 'true' },
}

execFileSync(process.execPath, [path.join(import.meta.dirname, 'setup.js'), 'strapi'], { stdio: 'inherit' })
execFileSync(process.execPath, [strapi, 'build'], inExample)

const server = spawn(process.execPath, [strapi, 'start'], inExample)
server.on('exit', (code) => process.exit(code ?? 0))
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal))

const answers = () =>
  fetch(`http://127.0.0.1:${port}/sitemap.xml`).then(
    ({ ok }) => ok,
    () => false,
  )
while (!(await answers())) await sleep(500)

const { email, password } = JSON.parse(readFileSync(path.join(example, 'src/login.json'), 'utf8'))
console.log(`
  Site      ${origin}
  Sitemap   ${origin}/sitemap.xml
  Admin     ${origin}/admin
  Log in as ${email} with the password ${password}
`)
