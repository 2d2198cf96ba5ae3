export { lastmod, type LastmodOptions, type PageLastmod } from './lastmod.js'
export { createSitemapsProxy, type ProxyOptions, type SitemapsProxy } from './proxy.js'
export { addSitemapsToRobots } from './robots.js'
export type { SitemapsSource } from './source.js'
