import { useState, type ReactNode } from 'react'
import { toDraft } from '../form/draft.js'
import { NEWS_FIELDS } from '../form/fields.js'
import { SettingsDialog } from '../form/settings-dialog.js'
import { useKit } from '../host.js'
import { Facts, Hint, Row, Stack } from '../parts.js'
import { useWords } from '../words.js'
import type { Editor } from './settings.js'

export function News({ editor }: { editor: Editor }): ReactNode {
  const { Badge, Button, Checkbox, Section } = useKit()
  const { t } = useWords()
  const [open, setOpen] = useState(false)
  const { news = {} } = editor.settings
  return (
    <Section title={t('news')} aside={news.exclude && <Badge tone="warning">{t('excluded')}</Badge>}>
      <Stack>
        <Hint>{t('news.hint')}</Hint>
        <Checkbox
          label={t('news.exclude')}
          checked={Boolean(news.exclude)}
          onChange={(checked) => editor.update({ news: { ...news, exclude: checked || undefined } })}
          disabled={editor.readOnly}
        />
        {news.title && <Facts facts={[[t('field.headline'), news.title]]} />}
        <Row>
          <Button disabled={editor.readOnly} onClick={() => setOpen(true)}>
            {t('news.edit')}
          </Button>
        </Row>
      </Stack>
      {open && (
        <SettingsDialog
          title={t('news.edit')}
          part="news"
          initial={toDraft(news)}
          groups={() => NEWS_FIELDS}
          onApply={(settings) => editor.update({ news: settings.news })}
          onClose={() => setOpen(false)}
        />
      )}
    </Section>
  )
}
