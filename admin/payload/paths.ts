/** Below the admin route. */
export const DASHBOARD_PATH = '/sitemaps'

/** Below the API route. */
export const API_PATH = '/sitemaps-admin'

/** Of our strings, in Payload's translations. */
export const NAMESPACE = 'sitemaps'
