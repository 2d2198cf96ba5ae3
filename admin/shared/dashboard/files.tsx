import type { ReactNode } from 'react'
import type { Overview } from '../../../src/admin/contract.js'
import { useKit } from '../host.js'
import { PagedTable } from '../paging.js'
import { Card, Hint, WebLink } from '../parts.js'
import { useWords } from '../words.js'

export function FilesCard({ overview: { files, sites, otherFiles } }: { overview: Overview }): ReactNode {
  const { t, number, bytes, dateTime } = useWords()
  const only = sites.length === 1 ? sites[0] : undefined
  return (
    <Card title={t('files')} aside={only && <WebLink href={only.indexUrl}>sitemap.xml</WebLink>}>
      {files.length === 0 && <Hint>{t('files.none')}</Hint>}
      <PagedTable
        headings={[t('file'), t('pages'), t('size'), t('changed')]}
        items={files}
        cells={(file) => [
          <WebLink href={file.url}>{only ? file.name : file.url}</WebLink>,
          number(file.urls),
          bytes(file.bytes),
          dateTime(file.changedAt),
        ]}
      />
      {only && otherFiles.length > 0 && (
        <div className="sitemaps-row">
          {otherFiles.map((name) => (
            <WebLink key={name} href={new URL(name, only.indexUrl).href}>
              {name}
            </WebLink>
          ))}
        </div>
      )}
    </Card>
  )
}

export function FailedCard({ failed }: Pick<Overview, 'failed'>): ReactNode {
  const { DocumentLink, Notice } = useKit()
  const { t, number } = useWords()
  if (failed.length === 0) return null
  return (
    <Card title={t('failed')}>
      <Notice tone="error">{t('failed.hint')}</Notice>
      <PagedTable
        headings={[t('document'), t('failed.attempts'), t('failed.error')]}
        items={failed}
        cells={({ document, attempts, error }) => [
          document && <DocumentLink to={document}>{`${document.collection} ${document.id}`}</DocumentLink>,
          number(attempts),
          error ?? t('error.failed'),
        ]}
      />
    </Card>
  )
}
