// Runs the Strapi example: installs what is missing, builds, starts, and says where to look.
import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { exampleFolder, serveExample, setUp } from './demo.js'

const example = exampleFolder('strapi')
const strapi = path.join(example, 'node_modules/@strapi/strapi/bin/strapi.js')
const port = process.env.PORT || '1337'

setUp('strapi')
execFileSync(process.execPath, [strapi, 'build'], { cwd: example, stdio: 'inherit' })
await serveExample({
  example,
  command: [strapi, 'start'],
  env: { PORT: port },
  origin: `http://localhost:${port}`,
  login: 'src/login.json',
})
