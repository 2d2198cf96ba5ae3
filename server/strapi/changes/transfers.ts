import { setTimeout } from 'node:timers/promises'
import { typesWithSettings } from '../field/attribute.js'
import { copyChoices } from '../field/choices.js'
import type { Runtime } from '../runtime.js'
import type { Strapi } from '../strapi-api.js'
import { requestReconcile } from './notes.js'

/** An import turns lifecycles on again without waiting for its own commit. */
const COMMIT_MS = 500

/**
 * An import or a transfer turns all lifecycles off while it runs, and announces its end in no other way than by
 * turning them on again. Gives the function that stops listening for that.
 */
export function watchTransfers(strapi: Strapi, runtime: Runtime): () => void {
  const { lifecycles } = strapi.db
  const { enable } = lifecycles
  lifecycles.enable = () => {
    enable.call(lifecycles)
    runtime.inBackground(async () => {
      await setTimeout(COMMIT_MS)
      await requestReconcile(strapi)
      for (const schema of typesWithSettings(strapi)) await copyChoices(strapi, schema)
    })
  }
  return () => {
    lifecycles.enable = enable
  }
}
