import type { StorybookConfig } from '@storybook/react-vite'

export default {
  stories: ['../stories/*.mdx', '../stories/*.stories.tsx'],
  addons: ['@storybook/addon-docs'],
  // The sandbox's own configuration, from the root: it resolves `playset` and serves the assets.
  framework: { name: '@storybook/react-vite', options: { builder: { viteConfigPath: 'vite.config.ts' } } },
  core: { disableTelemetry: true, disableWhatsNewNotifications: true, enableCrashReports: false },
  features: { sidebarOnboardingChecklist: false },
  // The controls come from the components' schemas.
  typescript: { reactDocgen: false },
} satisfies StorybookConfig
