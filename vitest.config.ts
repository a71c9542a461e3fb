import { defineConfig } from 'vitest/config'
import { sourceAliases } from './vite.config.js'

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: { include: ['{packages,apps}/*/test/**/*.test.{ts,tsx}'], exclude: ['**/*.browser.test.*'] },
})
