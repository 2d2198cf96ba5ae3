import type { Context } from '../context.js'
import { hashText } from '../hash.js'
import type { LinkedDoc } from '../model/content-type.js'
import type { Plan } from '../options/plan.js'
import type { Where } from '../store/store.js'
import type { SiteRow } from '../store/tables.js'
import { valuesAt } from '../sync/values.js'
import { absoluteUrl } from './encode.js'
import { isAbsolute } from './page-url.js'
import { DEFAULT_SITE, type Site, type SiteDirectory } from './sites.js'

const known = new WeakMap<Plan, Map<string, Site>>()

/** The sites that the options name, by name. Names with one address are one site. */
export function configuredSites(plan: Plan): Map<string, Site> {
  let sites = known.get(plan)
  if (sites) return sites
  sites = new Map([[DEFAULT_SITE, { id: DEFAULT_SITE, url: plan.siteUrl, filesUrl: plan.filesUrl }]])
  for (const [name, address] of Object.entries(
    plan.options.sites?.locales ?? plan.options.sites?.origins ?? {},
  )) {
    const { url, filesUrl = url } =
      typeof address === 'string' ? { url: address, filesUrl: undefined } : address
    sites.set(name, [...sites.values()].find((site) => site.url === url) ?? { id: name, url, filesUrl })
  }
  known.set(plan, sites)
  return sites
}

export function defaultSite(plan: Plan): Site {
  return configuredSites(plan).get(DEFAULT_SITE) as Site
}

/** The site of a tenant's document; nothing while it has no usable address. */
export async function tenantSite(plan: Plan, tenant: LinkedDoc): Promise<Site | undefined> {
  const settings = plan.options.sites?.tenants
  if (!settings) return undefined
  const text = async (path: string): Promise<string> =>
    String((await valuesAt(tenant, path, () => Promise.resolve('deleted'))).values[0] ?? '').trim()
  const typed =
    typeof settings.url === 'string' ? await text(settings.url) : settings.url({ doc: tenant.doc })
  // A tenant's domain is mostly typed with no scheme.
  const url = typed && absoluteUrl(isAbsolute(typed) ? typed : `https://${typed}`)?.replace(/\/*(\?.*)?$/, '')
  if (!url) return undefined
  const name = (await text(settings.name)).slice(0, 200)
  // Named after its address, so that a file never holds two origins while a tenant moves.
  return url === plan.siteUrl
    ? { ...defaultSite(plan), name }
    : { id: hashText(url).slice(0, 12), name, url, filesUrl: url }
}

const hostOf = (url: string): string => new URL(url).host

export function siteRow(tenant: string, site: Site): SiteRow {
  return {
    id: tenant,
    name: site.name || site.id,
    site: site.id,
    url: site.url,
    host: hostOf(site.url).slice(0, 255),
  }
}

export function createSiteDirectory({ plan, store }: Pick<Context, 'plan' | 'store'>): SiteDirectory {
  const configured = configuredSites(plan)
  const fixed = [...new Set(configured.values())]
  const byHost = new Map(
    fixed
      .toReversed()
      .flatMap((site) => [site.filesUrl, site.url].map((url): [string, Site] => [hostOf(url), site])),
  )

  async function tenants(where: Where<'sites'>, limit?: number): Promise<Site[]> {
    if (!plan.tenantType) return []
    const rows = await store.find('sites', { where, orderBy: ['id'], limit })
    return rows.map(({ site, name, url }) =>
      site === DEFAULT_SITE ? defaultSite(plan) : { id: site, name, url, filesUrl: url },
    )
  }

  return {
    byName: async (name) => configured.get(name) ?? (await tenants({ or: [{ name }, { site: name }] }, 1))[0],
    async byHost(header) {
      const host = header?.toLowerCase().replace(/:(80|443)$/, '')
      return (host && (byHost.get(host) ?? (await tenants({ host }, 1))[0])) || defaultSite(plan)
    },
    all: async () => [...new Map([...fixed, ...(await tenants({}))].map((site) => [site.id, site])).values()],
  }
}
