// Builds packages/*/dist from nothing, because tsc leaves behind the output of a source file that was removed.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildBasis } from './build-basis.mjs'
import { buildDraco } from './build-draco.mjs'
import { buildStandalone } from './build-standalone.mjs'
import { root, run } from './run.mjs'

const packages = readdirSync(join(root, 'packages'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => `packages/${entry.name}`)

for (const folder of packages) rmSync(join(root, folder, 'dist'), { recursive: true, force: true })
if (!run('npx', ['--no', '--', 'tsc', '-b', ...packages])) process.exit(1)

// For a type that it infers, tsc names core by its workspace's name, which an install does not have.
const dist = join(root, 'packages/react/dist')
for (const file of readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.d.ts'))) {
  const path = join(dist, file)
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll('import("@playset/core', 'import("#core'))
}
buildBasis(join(dist, 'render/images/ktx2/basis-transcoder.js'))
await buildDraco()
await buildStandalone()
