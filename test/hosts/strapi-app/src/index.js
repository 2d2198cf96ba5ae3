module.exports = {
  register({ strapi }) {
    // As CKEditor's plugin does.
    strapi.customFields.register({ name: 'CKEditor', type: 'richtext' })
  },
}
