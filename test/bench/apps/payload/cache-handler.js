const entries = new Map()

/** Next's stock cache refuses an entry over 2 MB, which the template's route passes at about 20,000 pages. */
export default class MemoryCache {
  async get(key) {
    return entries.get(key)
  }

  async set(key, value, { tags = [] }) {
    entries.set(key, { value, tags, lastModified: Date.now() })
  }

  async revalidateTag(tags) {
    for (const [key, entry] of entries)
      if ([tags].flat().some((tag) => entry.tags.includes(tag))) entries.delete(key)
  }

  resetRequestCache() {}
}
