// Makes the built Draco module whole: it then holds draco3d's decoder and its WebAssembly, and imports nothing. So it
// runs in Node and under any bundler with no set-up, which draco3d itself does not.
import { join } from 'node:path'
import { build } from 'vite'
import { root } from './run.mjs'

const NOTICE = `/*! Holds the decoder of draco3d, bundled as an ES module. Copyright The Draco Authors.
 * Licensed under the Apache License, Version 2.0: https://www.apache.org/licenses/LICENSE-2.0 */`

export async function buildDraco() {
  const outDir = join(root, 'packages/core/dist/formats/gltf')
  await build({
    configFile: false,
    root,
    publicDir: false,
    logLevel: 'error',
    // The decoder is handed its WebAssembly, so it looks for no file. Vite leaves `node:fs` empty.
    define: { __dirname: '""', __filename: '""' },
    build: {
      outDir,
      emptyOutDir: false,
      reportCompressedSize: false,
      lib: { entry: join(outDir, 'draco-module.js'), formats: ['es'], fileName: () => 'draco-module.js' },
      rolldownOptions: { output: { postBanner: NOTICE } },
    },
  })
}
