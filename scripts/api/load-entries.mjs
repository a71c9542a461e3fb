// Runs the entry points, for what only their values know: defaults, requirements and listeners.
import { mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'vite'
import { root } from '../run.mjs'
import { ENTRIES } from './entries.mjs'

/** @returns {Promise<Record<string, Record<string, any>>>} The exports of each entry. */
export async function loadEntries() {
  // Inside node_modules, where the bundle finds the dependencies.
  const outDir = await mkdtemp(join(root, 'node_modules/.playset-api-'))
  try {
    const input = Object.fromEntries(Object.entries(ENTRIES).map(([entry, file]) => [entry, join(root, file)]))
    await build({
      root,
      configFile: false,
      logLevel: 'error',
      resolve: {
        alias: [
          { find: /^#core$/, replacement: join(root, 'packages/core/src/index.ts') },
          { find: /^#core\/(.*)\.js$/, replacement: join(root, 'packages/core/src/$1.ts') },
        ],
      },
      build: {
        ssr: true,
        outDir,
        // The transcoder is written by the build, and no entry loads it at once.
        rolldownOptions: {
          external: [/basis-transcoder/],
          input,
          preserveEntrySignatures: 'strict',
          output: { entryFileNames: '[name].mjs' },
        },
      },
    })
    const load = (/** @type {string} */ entry) => import(pathToFileURL(join(outDir, `${entry}.mjs`)).href)
    return Object.fromEntries(await Promise.all(Object.keys(ENTRIES).map(async (entry) => [entry, await load(entry)])))
  } finally {
    await rm(outDir, { recursive: true })
  }
}
