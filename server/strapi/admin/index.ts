import type { Strapi } from '../strapi-api.js'

/** Served under `/sitemaps`, to admin users only. */
export const adminRoutes: object[] = []

export const adminControllers: Record<string, (context: { strapi: Strapi }) => object> = {}

/** Called from the plugin's `register()`. */
export async function registerPermissions(strapi: Strapi): Promise<void> {
  const permissions = strapi.service<{
    actionProvider: { registerMany(actions: object[]): Promise<unknown> }
  }>('admin::permission')
  await permissions.actionProvider.registerMany([])
}
