export type * from './api.js'
export * from './check/index.js'
export type { PageContent, Piece } from './content/model.js'
export * from './export/index.js'
export type { PageSettings } from './field/settings.js'
export { gradeEdit, type EditedPage, type EditFormat, type GradeEditOptions } from './grading/grade-edit.js'
export type { Grader, GraderArgs } from './grading/options.js'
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
