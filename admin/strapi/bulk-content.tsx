import { adminApi, unstable_useDocumentLayout as useDocumentLayout, useTable } from '@strapi/strapi/admin'
import { useEffect, type ReactNode } from 'react'
import { useDispatch } from 'react-redux'
import { useParams } from 'react-router-dom'
import type { Doc } from '../../src/model/content-type.js'
import { BulkDialog } from '../shared/bulk-actions.js'
import { KIT, StrapiHost } from './host.js'
import { useContentLocale } from './locale.js'
import { DialogContent } from './surfaces.js'

// The list view supplies the modal and its header.
const kit = { ...KIT, Dialog: DialogContent }

export default function BulkContent({ onClose }: { onClose(): void }): ReactNode {
  const { slug: model = '' } = useParams()
  const locale = useContentLocale()
  const rows = useTable('SitemapBulkAction', (table) => table.selectedRows) as unknown as Doc[]
  const { mainField } = useDocumentLayout(model).list.settings
  const dispatch = useDispatch()

  // However the modal is closed, the list and any edit view in the cache must show what was saved.
  useEffect(() => () => void dispatch(adminApi.util.invalidateTags(['Document' as never])), [dispatch])

  const selected = rows.map((row) => ({ id: String(row.documentId), title: String(row[mainField] ?? '') }))
  return (
    <StrapiHost kit={kit}>
      <BulkDialog
        collection={model}
        locale={locale}
        count={rows.length}
        selection={async () => selected}
        onClose={onClose}
      />
    </StrapiHost>
  )
}
