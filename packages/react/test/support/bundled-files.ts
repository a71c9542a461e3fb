import { fileURLToPath } from 'node:url'
import { build, type Plugin, type Rolldown } from 'vite'
import { sourceAliases } from '../../../../vite.config.js'

const ENTRY = '\0entry'

/** Bundles some exports of `playset` from source. Gives the files of which any code is left, by path from `packages/`. */
export async function bundledFiles(...exports: string[]): Promise<string[]> {
  const entry: Plugin = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? ENTRY : undefined),
    load: (id) => (id === ENTRY ? `export { ${exports.join(', ')} } from 'playset'` : undefined),
  }
  const { output } = (await build({
    configFile: false,
    root: fileURLToPath(new URL('../..', import.meta.url)),
    logLevel: 'silent',
    plugins: [entry],
    resolve: { alias: sourceAliases },
    build: {
      write: false,
      minify: false,
      rolldownOptions: {
        input: 'entry',
        preserveEntrySignatures: 'strict',
        external: (id) => /^[@a-z]/.test(id) && !/^(entry|playset)$/.test(id),
      },
    },
  })) as Rolldown.RolldownOutput
  return output
    .flatMap((item) => (item.type === 'chunk' ? Object.entries(item.modules) : []))
    .filter(([, { renderedLength }]) => renderedLength > 0)
    .map(([id]) => id.replace(/.*\/packages\//, ''))
}
