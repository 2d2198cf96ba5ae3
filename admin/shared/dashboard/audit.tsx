import type { ReactNode } from 'react'
import { ask, useAction, useQuery } from '../api.js'
import { FindingText } from '../finding.js'
import { useHost } from '../host.js'
import { PagedTable } from '../paging.js'
import { Card, Failure, Hint, Loaded, WebLink } from '../parts.js'
import { useWords } from '../words.js'

const RUNNING_POLL_MS = 2000

export function AuditCard({ site, mayStart }: { site: string; mayStart: boolean }): ReactNode {
  const host = useHost()
  const { Badge, Button, Notice } = host.kit
  const { t, number, dateTime } = useWords()
  const query = useQuery('GET audit', { site }, { again: ({ running }) => running && RUNNING_POLL_MS })
  const action = useAction()
  const start = () => action.run(() => ask(host, 'POST audit', { site }).then(query.reload))
  return (
    <Card title={t('audit')} aside={mayStart && <Button onClick={start}>{t('audit.start')}</Button>}>
      <Hint>{t('audit.hint')}</Hint>
      <Failure error={action.error} />
      <Loaded query={query}>
        {({ running, pagesChecked, failure, last }) => (
          <>
            <div role="status" className="sitemaps-stack">
              {running && (
                <Notice tone="neutral">{t('audit.running', { number: number(pagesChecked) })}</Notice>
              )}
              {failure !== null && <Notice tone="error">{`${t('audit.failed')} ${failure}`}</Notice>}
              {last && (
                <Notice tone={last.errors > 0 ? 'error' : last.warnings > 0 ? 'warning' : 'success'}>
                  {t('audit.done', {
                    date: dateTime(last.at),
                    urls: number(last.urls),
                    errors: number(last.errors),
                    warnings: number(last.warnings),
                  })}
                </Notice>
              )}
            </div>
            <PagedTable
              headings={[t('status'), t('url'), t('details')]}
              items={last?.findings ?? []}
              cells={(finding) => [
                <Badge tone={finding.severity}>{t(`audit.${finding.severity}`)}</Badge>,
                finding.url && <WebLink href={finding.url} />,
                <FindingText finding={finding} />,
              ]}
            />
          </>
        )}
      </Loaded>
    </Card>
  )
}
