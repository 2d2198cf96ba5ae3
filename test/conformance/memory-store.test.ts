import { createMemoryStore } from '../support/memory-store.js'
import { stores } from './stores.js'

stores(async () => createMemoryStore())
