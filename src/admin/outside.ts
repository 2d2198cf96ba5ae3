import { z } from 'zod'
import type { Answer, SiteReport } from '../engines/types.js'
import { shortText, type Call } from './call.js'
import type { EngineReport, Routes } from './contract.js'
import { parse, Refusal } from './request.js'
import { scopeOf } from './scope.js'

const siteRef = z.object({ site: shortText })

/** What the engines and the audit say can name any page. */
async function assertReadsEverything({ context, viewer }: Call): Promise<void> {
  if (!(await scopeOf(context, viewer)).everything)
    throw new Refusal('forbidden', 'This is only for users who may read every page.')
}

async function siteOf(call: Call): Promise<string> {
  await assertReadsEverything(call)
  const site = await call.core.sites.byName(parse(siteRef, call.input).site)
  if (!site) throw new Refusal('not-found', 'There is no such site.')
  return site.id
}

export async function engines(call: Call): Promise<EngineReport> {
  await assertReadsEverything(call)
  const { indexNow, searchConsole } = call.core.engines
  const [backlog, log] = await Promise.all([indexNow.backlog(), indexNow.log()])
  return {
    indexNow: { enabled: indexNow.enabled, problem: indexNow.problem, backlog, log },
    searchConsole: { enabled: searchConsole.enabled, problem: searchConsole.problem },
  }
}

export async function searchConsoleFiles(call: Call): Promise<Answer<SiteReport>> {
  return call.core.engines.searchConsole.files(await siteOf(call))
}

export async function submit(call: Call): Promise<Routes['POST submit'][1]> {
  return call.core.engines.searchConsole.submit(await siteOf(call))
}

export async function audit(call: Call): Promise<Routes['GET audit'][1]> {
  await siteOf(call)
  return { running: false, last: null }
}

export async function startAudit(call: Call): Promise<Routes['POST audit'][1]> {
  await siteOf(call)
  throw new Refusal('not-found', 'There is no audit yet.')
}

export async function findingsOf(_call: Call, _url: string): Promise<Routes['GET page'][1]['findings']> {
  return []
}
