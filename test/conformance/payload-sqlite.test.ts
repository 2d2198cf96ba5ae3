import { createPayloadHost } from '../hosts/payload.js'
import { conformance, PAYLOAD_FEATURES } from './suite.js'

conformance('Payload on SQLite', PAYLOAD_FEATURES, () => createPayloadHost('sqlite'))
