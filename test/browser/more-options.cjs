// Spread into each example's options, to turn on the parts of the dashboard that the examples leave off.
module.exports = {
  ...JSON.parse(process.env.ENGINE_OPTIONS ?? '{}'),
  sites: {
    origins: { shop: 'https://shop.example' },
    by({ doc }) {
      if (doc.slug === 'broken') throw new Error('The shop’s catalogue has no such product.')
      return null
    },
  },
}
