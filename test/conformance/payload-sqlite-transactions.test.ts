import { createPayloadHost } from '../hosts/payload.js'
import { conformance, PAYLOAD_FEATURES } from './suite.js'

conformance('Payload on SQLite with transactions', PAYLOAD_FEATURES, () =>
  createPayloadHost('sqlite-transactions'),
)
