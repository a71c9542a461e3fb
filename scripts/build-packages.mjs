// Builds packages/*/dist from nothing, because tsc leaves behind the output of a source file that was removed.
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { buildStandalone } from './build-standalone.mjs'
import { root, run } from './run.mjs'

const packages = readdirSync(join(root, 'packages'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => `packages/${entry.name}`)

for (const folder of packages) rmSync(join(root, folder, 'dist'), { recursive: true, force: true })
if (!run('npx', ['--no', '--', 'tsc', '-b', ...packages])) process.exit(1)
await buildStandalone()
