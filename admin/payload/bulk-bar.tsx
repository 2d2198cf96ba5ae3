'use client'
import { useConfig, useListQuery, useLocale, useRouteCache, useSelection } from '@payloadcms/ui'
import type { Where } from 'payload'
import { formatAdminURL, mergeListSearchAndWhere } from 'payload/shared'
import { useState, type ReactNode } from 'react'
import type { Doc } from '../../src/model/content-type.js'
import { ApiError } from '../shared/api.js'
import { BulkDialog, type Selected } from '../shared/bulk-actions.js'
import { useKit } from '../shared/host.js'
import { useWords } from '../shared/words.js'
import { PayloadHost } from './host.js'

function Bar({ collection }: { collection: string }): ReactNode {
  const { Button } = useKit()
  const { t, number } = useWords()
  const { config, getEntityConfig } = useConfig()
  const { count, selectAll, selectedIDs, getQueryParams, toggleAll } = useSelection()
  const { data, query } = useListQuery()
  const { clearRouteCache } = useRouteCache()
  const locale = useLocale().code as string | undefined
  const [open, setOpen] = useState(false)
  const collectionConfig = getEntityConfig({ collectionSlug: collection })
  const titleField = collectionConfig.admin.useAsTitle ?? 'id'

  /** Every document that matches the list's filter and search, on whichever page. */
  async function allMatching(): Promise<Doc[]> {
    const where: Where = mergeListSearchAndWhere({ collectionConfig, search: query.search ?? '' })
    const path = formatAdminURL({ apiRoute: config.routes.api, path: `/${collection}` })
    const rest = `&draft=true&depth=0&pagination=false&select[${titleField}]=true`
    const response = await fetch(path + getQueryParams(where) + rest, { credentials: 'include' })
    const { docs } = (await response.json()) as { docs: Doc[] }
    // A list may have a filter on the server, such as a tenant, of which the browser knows nothing.
    if (docs.length !== count) throw new ApiError('selection')
    return docs
  }

  async function selection(): Promise<Selected[]> {
    const shown = (id: unknown): Doc => data?.docs.find((doc: Doc) => doc.id === id) ?? { id }
    const docs = selectAll === 'allAvailable' ? await allMatching() : selectedIDs.map(shown)
    return docs.map((doc) => ({ id: String(doc.id), title: String(doc[titleField] ?? '') }))
  }

  function close(changed: boolean): void {
    setOpen(false)
    if (!changed) return
    toggleAll()
    clearRouteCache()
  }

  return (
    <div className="sitemaps sitemaps-bulk-bar">
      <Button look="primary" onClick={() => setOpen(true)}>
        {t('bulk.title', { number: number(count) })}
      </Button>
      {open && (
        <BulkDialog
          collection={collection}
          locale={locale}
          count={count}
          selection={selection}
          onClose={close}
        />
      )}
    </div>
  )
}

export default function BulkBar(props: { collection: string }): ReactNode {
  return (
    <PayloadHost>
      <Bar {...props} />
    </PayloadHost>
  )
}
