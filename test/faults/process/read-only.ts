import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

const WRITERS = [
  ...['appendFile', 'copyFile', 'cp', 'link', 'mkdir', 'mkdtemp', 'open', 'rename'],
  ...['rm', 'rmdir', 'symlink', 'truncate', 'unlink', 'writeFile'],
]

function writes(name: string, [target, flags]: any[]): boolean {
  if (name === 'mkdir') return !fs.existsSync(target)
  if (name !== 'open') return true
  if (typeof flags === 'number') return (flags & (fs.constants.O_WRONLY | fs.constants.O_RDWR)) !== 0
  return typeof flags === 'string' && /[wa+]/.test(flags)
}

/** Makes Node's file functions fail as on a read-only disk. File modes would not stop a test that runs as root. */
export function freezeDisk(exempt?: string): void {
  function guard(owner: any, key: string, name: string, fail: (error: Error, args: any[]) => unknown): void {
    const real = owner[key]
    owner[key] = (...args: unknown[]) => {
      if (args[0] === exempt || !writes(name, args)) return real(...args)
      const error = new Error(`EROFS: read-only file system, ${name} '${args[0]}'`)
      return fail(Object.assign(error, { code: 'EROFS' }), args)
    }
  }
  for (const name of WRITERS) {
    guard(fs, name, name, (error, args) => process.nextTick(args.at(-1), error))
    guard(fs.promises, name, name, (error) => Promise.reject(error))
    guard(fs, `${name}Sync`, name, (error) => {
      throw error
    })
  }
  syncBuiltinESMExports()
}
