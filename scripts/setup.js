// Installs what is missing, builds the package, and gives each named example the fresh build.
//   node scripts/setup.js [payload] [strapi]
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, rmSync, statSync } from 'node:fs'
import path from 'node:path'

const root = path.resolve(import.meta.dirname, '..')

function npm(folder, ...args) {
  execFileSync('npm', args, { cwd: folder, stdio: 'inherit', shell: process.platform === 'win32' })
}

function install(folder) {
  const installed = path.join(folder, 'node_modules/.package-lock.json')
  const wanted = path.join(folder, 'package-lock.json')
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(wanted).mtimeMs - 5000) return
  console.log(`Installing the dependencies of ${path.relative(root, folder) || 'the package'}…`)
  npm(folder, 'install', '--no-audit', '--no-fund')
}

install(root)
const examples = process.argv.slice(2).map((name) => path.join(root, 'examples', name))
examples.forEach(install)
npm(root, 'run', '--silent', 'build:code')

// An example has a copy of the package and not a link, which would bring a second React and a second CMS.
for (const example of examples) {
  const copy = path.join(example, 'node_modules/headless-sitemaps')
  rmSync(path.join(copy, 'dist'), { recursive: true, force: true })
  for (const part of ['dist', 'package.json'])
    cpSync(path.join(root, part), path.join(copy, part), { recursive: true })
}
