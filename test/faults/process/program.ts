import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import path from 'node:path'
import { build } from 'tsdown'

/** How to run an instance of one host. */
export interface Program {
  file: string
  execArgv: string[]
  remove(): Promise<void>
}

/** Native code, and what finds files beside itself. */
const UNBUNDLED = /^(libsql|sharp|pino|pino-pretty|drizzle-kit|next|pg-native)($|\/)/

/** Payload as one file, which starts several times faster than its thousands of modules. */
export async function bundlePayload(): Promise<Program> {
  // Inside the checkout, where the rest is found.
  const scratch = path.resolve(import.meta.dirname, '../../../.tmp')
  await mkdir(scratch, { recursive: true })
  const outDir = await mkdtemp(path.join(scratch, 'faults-'))
  await build({
    config: false,
    entry: path.join(import.meta.dirname, 'payload-main.ts'),
    outDir,
    dts: false,
    report: false,
    shims: true,
    logLevel: 'error',
    deps: { neverBundle: [UNBUNDLED], alwaysBundle: (id) => !UNBUNDLED.test(id), onlyBundle: false },
  })
  const remove = (): Promise<void> => rm(outDir, { recursive: true, force: true })
  return { file: path.join(outDir, 'payload-main.mjs'), execArgv: [], remove }
}

/** It runs the built plugin in dist/. */
export const strapiProgram: Program = {
  file: path.join(import.meta.dirname, 'strapi-main.ts'),
  execArgv: ['--import', 'tsx'],
  remove: async () => {},
}
