import { describe, expect, onTestFinished, test } from 'vitest'
import { createPayloadHost } from '../hosts/payload.js'
import { runSql } from '../hosts/payload-database.js'
import { databaseServer } from '../support/needs.js'
import { OPTIONS } from './site.js'

describe.skipIf(!databaseServer('postgres'))('Payload on PostgreSQL', () => {
  test('tells the editor when the connection is lost while the note is written', async () => {
    const host = await createPayloadHost('postgres')
    onTestFinished(() => host.close())
    await host.start({ ...OPTIONS, sync: { background: false } })
    const id = await host.create('products', { title: 'Before', slug: 'bulb' })
    await runSql(
      host.payload,
      `CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS
         $$ BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(10); RETURN NULL; END $$;
       CREATE TRIGGER hang_up BEFORE INSERT ON sitemaps_notes EXECUTE FUNCTION hang_up()`,
    )

    await expect(host.update('products', id, { title: 'After' })).rejects.toThrow()

    expect(await host.read('products', id)).toMatchObject({ title: 'Before' })
  })
})
