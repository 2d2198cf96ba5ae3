// Makes a new mongod a replica set of one, which is what gives it transactions.
import { setTimeout as sleep } from 'node:timers/promises'
import mongoose from 'mongoose'

const host = process.argv[2]
const connection = await mongoose
  .createConnection(`mongodb://${host}/admin?directConnection=true`)
  .asPromise()
await connection.db.command({ replSetInitiate: { _id: 'sitemaps', members: [{ _id: 0, host }] } })
while (!(await connection.db.command({ hello: 1 })).isWritablePrimary) await sleep(100)
await connection.close()
