export type * from './api.js'
export * from './check/index.js'
export * from './export/index.js'
export type { PageSettings } from './field/settings.js'
export { gradeEdit } from './grading/grade-edit.js'
export type { HtmlLayoutArgs } from './http/options.js'
export type { Grade, Reason } from './model/reason.js'
export { OptionsError } from './options/errors.js'
export type {
  CollectionOptionsInput,
  FixedUrlInput,
  OptionsInput,
  PageArgs,
  SiteArgs,
} from './options/schema.js'
