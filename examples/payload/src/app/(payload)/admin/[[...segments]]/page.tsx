import config from '@payload-config'
import { generatePageMetadata, RootPage } from '@payloadcms/next/views'
import { importMap } from '../importMap.js'

type Props = Pick<Parameters<typeof RootPage>[0], 'params' | 'searchParams'>

export const generateMetadata = (props: Props) => generatePageMetadata({ ...props, config })

export default function Page(props: Props) {
  return RootPage({ ...props, config, importMap })
}
