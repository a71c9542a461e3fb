// Bundles <playset-view> with React and three, for pages that have neither those nor a bundler.
import { join } from 'node:path'
import { build } from 'vite'
import { root } from './run.mjs'

/**
 * three's Draco loader names two decoders, of which glTF uses one. The other is a megabyte.
 * @type {import('vite').Plugin}
 */
const onlyGltfDraco = {
  name: 'only-gltf-draco',
  enforce: 'pre',
  transform: {
    filter: { id: /DRACOLoader\.js$/ },
    handler: (code) => code.replaceAll(/new URL\( '\.\.\/libs\/draco\/draco_[^)]*\)/g, "''"),
  },
}

/** Writes packages/react/dist/standalone from the built packages. Its files find each other by relative URL. */
export async function buildStandalone() {
  await build({
    configFile: false,
    root,
    base: './',
    publicDir: false,
    logLevel: 'error',
    plugins: [onlyGltfDraco],
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: 'packages/react/dist/standalone',
      assetsDir: '',
      // A Content-Security-Policy would refuse a data: URL.
      assetsInlineLimit: 0,
      modulePreload: false,
      reportCompressedSize: false,
      license: { fileName: 'LICENSES.md' },
      rolldownOptions: {
        input: join(root, 'packages/react/dist/hosts/element/playset-view.js'),
        // No chunk may import the entry: loaded as "playset-view.js?v=2", it would run twice.
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: '[name].js' },
      },
    },
  })
}
