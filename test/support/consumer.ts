import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { inject } from 'vitest'
import { copyInstalledCheckout, linkAllPackages, run, writeFiles } from './checkout.js'

/** The compiler options of a new Vite app. */
export const appCompilerOptions = {
  target: 'ES2022',
  lib: ['ES2023', 'DOM', 'DOM.Iterable'],
  module: 'ESNext',
  moduleResolution: 'Bundler',
  jsx: 'react-jsx',
  types: ['vite/client'],
  strict: true,
  verbatimModuleSyntax: true,
  moduleDetection: 'force',
  skipLibCheck: true,
  noEmit: true,
}

/** Gives the path of the working tree's tarball. Only the first end-to-end file of a run to ask builds and packs it. */
export async function packOnce(): Promise<string> {
  const tarball = join(inject('runFolder'), 'playset.tgz')
  if (existsSync(tarball)) return tarball
  const checkout = await mkdtemp(join(inject('runFolder'), 'checkout-'))
  await copyInstalledCheckout(checkout)
  // What an earlier build left behind, which package.test.ts expects not to find.
  await writeFiles(checkout, { 'packages/core/dist/removed-long-ago.js': 'export {}' })
  await run(checkout, 'npm', 'pack', '--ignore-scripts=false')
  const packed = (await readdir(checkout)).find((name) => name.endsWith('.tgz'))
  if (!packed) throw new Error(`npm pack left no tarball in ${checkout}`)
  await rename(join(checkout, packed), tarball)
  return tarball
}

/** Extracts a package's tarball into a folder, which it makes. */
export async function unpack(tarball: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true })
  await run(folder, 'tar', '-xzf', tarball, '--strip-components=1')
}

/** Makes an app under `scratch` that has the packed `playset` and every package of the checkout, and gives its path. */
export async function createConsumer(scratch: string): Promise<string> {
  const app = join(scratch, 'app')
  await unpack(await packOnce(), join(app, 'node_modules/playset'))
  await linkAllPackages(app)
  await writeFiles(app, { 'package.json': { private: true, type: 'module' } })
  return app
}
