const element = (type, children, more) => ({
  type,
  version: 1,
  direction: 'ltr',
  format: '',
  indent: 0,
  children,
  ...more,
})

function inline({ text, bold, url }) {
  const node = { type: 'text', version: 1, detail: 0, format: bold ? 1 : 0, mode: 'normal', style: '', text }
  return url ? element('link', [node], { version: 3, fields: { linkType: 'custom', url } }) : node
}

const BLOCKS = {
  heading: ({ runs }) => element('heading', runs.map(inline), { tag: 'h2' }),
  paragraph: ({ runs }) => element('paragraph', runs.map(inline), { textFormat: 0 }),
  list: ({ runs }) =>
    element(
      'list',
      runs.map((run, at) => element('listitem', [inline(run)], { value: at + 1 })),
      { listType: 'bullet', tag: 'ul', start: 1 },
    ),
  image: ({ image }) => ({
    type: 'upload',
    version: 3,
    format: '',
    relationTo: 'media',
    value: image.id,
    fields: null,
  }),
}

export const toLexical = (blocks) => ({
  root: element(
    'root',
    blocks.map((block) => BLOCKS[block.kind](block)),
  ),
})
