import { afterAll, describe, expect, it } from 'vitest'
import { gradeEdit } from '../../src/index.js'
import { readEdits } from '../grading/edits.js'
import { createPayloadHost } from '../hosts/payload.js'
import { sharedFile } from '../support/needs.js'
import { Site } from './site.js'

const file = sharedFile('edits/edits.jsonl.gz')

describe.skipIf(!file)('real edits, published through Payload', () => {
  const site = new Site([])
  afterAll(() => site.host?.close())

  it(
    'list every page once, and move its date exactly where gradeEdit says so',
    { timeout: 600_000 },
    async () => {
      const edits = readEdits(file!)
      site.host = await createPayloadHost('sqlite')
      await site.reset({ posts: { url: '/[slug]' } })
      const ids: string[] = []
      for (const [index, { before }] of edits.entries())
        ids.push(await site.host.create('posts', { ...before, slug: `page-${index}` }))

      const moved = await site.movedBy(async () => {
        for (const [index, { after }] of edits.entries())
          await site.host.update('posts', ids[index]!, { ...after })
      })
      const paths = edits.map((_, index) => `/page-${index}`)
      const significant = paths.filter(
        (_, index) =>
          gradeEdit(edits[index]!.before, edits[index]!.after, { format: 'markdown', locale: 'en' })
            .significant,
      )
      expect(await site.paths()).toEqual(paths.toSorted())
      expect(moved).toEqual(significant.toSorted())
      expect(moved.length).toBeGreaterThan(edits.length / 3)
      expect(moved.length).toBeLessThan((edits.length * 2) / 3)
    },
  )
})
