import { getFetchClient, isFetchError } from '@strapi/strapi/admin'
import type { Host } from '../shared/host.js'
import { PLUGIN_ID } from './contract.js'

const UNAUTHORIZED = 401

/** Through Strapi's client, which knows the server's address and renews the token after a 401. */
export const send: Host['send'] = async (route, query, { method, body }) => {
  const url = `/${PLUGIN_ID}/${route}${query}`
  const { get, post } = getFetchClient()
  // The client gives a refusal's body or its status, and not both.
  let status = 200
  function validateStatus(refusal: number): boolean {
    if (refusal !== UNAUTHORIZED) status = refusal
    return refusal !== UNAUTHORIZED
  }
  try {
    if (method === 'POST') {
      const { data } = await post(url, JSON.parse(String(body)), { validateStatus })
      return Response.json(data, { status })
    }
    const { data } = await get(url, { validateStatus, responseType: 'blob' })
    return new Response(data, { status })
  } catch (error) {
    if (!isFetchError(error) || error.status !== UNAUTHORIZED) throw error
    return Response.json({ code: 'anonymous' }, { status: UNAUTHORIZED })
  }
}
