export { SitemapsNavLink, SitemapsView } from './server-views.js'
