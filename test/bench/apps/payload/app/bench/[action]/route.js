import { getPayload } from 'payload'
import { actions } from '../../../actions.js'
import config from '../../../payload.config.js'

export async function POST(request, { params }) {
  const { action } = await params
  return Response.json(
    (await actions[action](await getPayload({ config }), (await request.json()).input)) ?? null,
  )
}
