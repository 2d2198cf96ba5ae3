// Runs the Payload example: installs what is missing, starts, and says where to look.
import path from 'node:path'
import { exampleFolder, serveExample, setUp } from './demo.js'

const example = exampleFolder('payload')
const port = process.env.PORT || '3000'

setUp('payload')
await serveExample({
  example,
  command: [
    path.join(example, 'node_modules/next/dist/bin/next'),
    'dev',
    '--hostname',
    'localhost',
    '--port',
    port,
  ],
  env: { NEXT_TELEMETRY_DISABLED: '1' },
  origin: `http://localhost:${port}`,
  login: 'src/seed/admin.json',
})
