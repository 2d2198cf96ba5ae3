import config from '@payload-config'
import { generatePageMetadata, NotFoundPage } from '@payloadcms/next/views'
import { importMap } from '../importMap.js'

type Props = Pick<Parameters<typeof NotFoundPage>[0], 'params' | 'searchParams'>

export const generateMetadata = (props: Props) => generatePageMetadata({ ...props, config })

export default function NotFound(props: Props) {
  return NotFoundPage({ ...props, config, importMap })
}
