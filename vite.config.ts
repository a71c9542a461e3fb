import { fileURLToPath } from 'node:url'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

/** Inside the checkout the entry points resolve to their source, so that edits show without a build. */
export const sourceAliases = [
  { find: /^playset$/, replacement: fromRoot('packages/react/src/index.ts') },
  { find: /^playset\/core$/, replacement: fromRoot('packages/core/src/index.ts') },
  { find: /^playset\/formats$/, replacement: fromRoot('packages/core/src/formats.ts') },
  { find: /^playset\/(devtools|testing)$/, replacement: fromRoot('packages/react/src/$1.ts') },
  { find: /^#core$/, replacement: fromRoot('packages/core/src/internal.ts') },
]

export default defineConfig({
  root: fromRoot('apps/sandbox'),
  base: './',
  plugins: [react()],
  resolve: { alias: sourceAliases },
})
