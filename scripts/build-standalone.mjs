// Bundles <playset-view> with three, for pages that have neither React nor a bundler.
import { join } from 'node:path'
import { build } from 'vite'
import { root } from './run.mjs'
import { namesUsedIn, trimThree } from './trim-three.mjs'

/**
 * The modules that one glTF file with its textures needs. With all that they import, they are one chunk, so that a page
 * has them after one request. Other formats and the decoders stay in chunks of their own.
 */
const FOR_GLTF = /[\\/](view-element|gltf-source|gltf-parser|read-outline|decode-image)\.js$/

/** @param {{ write: boolean, usedNames?: Set<string> }} options */
async function bundle({ write, usedNames }) {
  const result = await build({
    plugins: [trimThree(usedNames)],
    configFile: false,
    root,
    base: './',
    publicDir: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write,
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
        output: { entryFileNames: '[name].js', codeSplitting: { groups: [{ name: 'viewer', test: FOR_GLTF }] } },
      },
    },
  })
  const { output } = /** @type {import('vite').Rolldown.RolldownOutput} */ (result)
  return output.map((file) => (file.type === 'chunk' ? file.code : '')).join('\n')
}

/** Writes packages/react/dist/standalone from the built packages. Its files find each other by relative URL. */
export async function buildStandalone() {
  const usedNames = namesUsedIn(await bundle({ write: false }))
  await bundle({ write: true, usedNames })
}
