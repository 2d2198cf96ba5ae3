import { createGlobalStyle } from 'styled-components'
import './theme.css'

/** Strapi's theme is an object, and not CSS variables. Global, because a modal is drawn outside its parent. */
export const Theme = createGlobalStyle(
  ({ theme: { colors, spaces, shadows, borderRadius } }) => `
    .sitemaps {
      --sitemaps-gap: ${spaces[4]};
      --sitemaps-radius: ${borderRadius};
      --sitemaps-text: ${colors.neutral800};
      --sitemaps-muted: ${colors.neutral600};
      --sitemaps-border: ${colors.neutral150};
      --sitemaps-surface: ${colors.neutral100};
      --sitemaps-card: ${colors.neutral0};
      --sitemaps-shadow: ${shadows.tableShadow};
      --sitemaps-accent: ${colors.primary600};
      --sitemaps-error: ${colors.danger600};
      --sitemaps-mono: ui-monospace, Menlo, Consolas, monospace;
    }`,
)
