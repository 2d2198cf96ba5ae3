import { createPayloadHost } from '../hosts/payload.js'
import { databaseServer } from '../support/needs.js'
import { conformance, PAYLOAD_FEATURES } from './suite.js'

conformance(
  'Payload on MongoDB',
  PAYLOAD_FEATURES,
  Boolean(databaseServer('mongodb')) && (() => createPayloadHost('mongodb')),
)
