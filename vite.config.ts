import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'
import { buildBasis } from './scripts/build-basis.mjs'

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

/** Inside the checkout the entry points resolve to their source, so that edits show without a build. */
export const sourceAliases = [
  { find: /^playset$/, replacement: fromRoot('packages/react/src/index.ts') },
  { find: /^playset\/core$/, replacement: fromRoot('packages/core/src/index.ts') },
  { find: /^playset\/formats$/, replacement: fromRoot('packages/core/src/formats.ts') },
  { find: /^playset\/(extend|devtools|testing)$/, replacement: fromRoot('packages/react/src/$1.ts') },
  { find: /^#core$/, replacement: fromRoot('packages/core/src/index.ts') },
  { find: /^#core\/(.*)\.js$/, replacement: fromRoot('packages/core/src/$1.ts') },
  // This module has no source, only types.
  { find: /^\.\/basis-transcoder\.js$/, replacement: buildBasis(fromRoot('.generated/basis-transcoder.js')) },
]

/**
 * Serves and ships the files of some folders untouched, under their paths in the checkout, as a `public` folder would.
 * Maps and sheets name other files by relative path, and a Tiled `.tsx` must not be taken for TypeScript.
 */
function keepAsTheyAre(...folders: string[]): Plugin {
  const paths = (): string[] =>
    folders.flatMap((folder) =>
      readdirSync(fromRoot(folder), { withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ name }) => `${folder}/${name}`),
    )
  return {
    name: 'keep-as-they-are',
    configureServer({ middlewares }) {
      middlewares.use(({ url = '' }, response, next) => {
        const path = url.slice(1).split('?')[0]
        if (path.startsWith('assets/') && paths().includes(path)) response.end(readFileSync(fromRoot(path)))
        else next()
      })
    },
    generateBundle() {
      for (const path of paths()) this.emitFile({ type: 'asset', fileName: path, source: readFileSync(fromRoot(path)) })
    },
  }
}

export default defineConfig({
  root: fromRoot('apps/sandbox'),
  base: './',
  plugins: [
    react(),
    keepAsTheyAre(
      'assets/2d/maps',
      'assets/2d/sprites',
      'assets/sounds',
      'assets/adventure',
      'assets/arena',
      'assets/rigged',
      'assets/characters/heroine',
      'assets/characters/goblin',
    ),
  ],
  resolve: { alias: sourceAliases },
})
