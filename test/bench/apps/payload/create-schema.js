// Payload makes its tables only outside production.
// Outside Next on Node 20, the editor's modules deadlock on their top-level awaits unless this is loaded first.
await import('lexical')
const { getPayload } = await import('payload')
await getPayload({ config: (await import('./payload.config.js')).default })
process.exit(0)
