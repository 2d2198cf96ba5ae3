import { createStrapiHost } from '../hosts/strapi.js'
import { conformance } from './suite.js'

conformance('Strapi on SQLite', [], () => createStrapiHost('sqlite'))
