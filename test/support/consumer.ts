import { mkdir, readdir } from 'node:fs/promises'
import { join } from 'node:path'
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

/** Runs `npm pack` in a checkout, which builds it, and gives the tarball's path. */
export async function pack(checkout: string): Promise<string> {
  await run(checkout, 'npm', 'pack', '--ignore-scripts=false')
  const tarball = (await readdir(checkout)).find((name) => name.endsWith('.tgz'))
  if (!tarball) throw new Error(`npm pack left no tarball in ${checkout}`)
  return join(checkout, tarball)
}

/** Makes an app under `scratch` that has the packed `playset` and every package of the checkout, and gives its path. */
export async function createConsumer(scratch: string): Promise<string> {
  const checkout = join(scratch, 'checkout')
  const app = join(scratch, 'app')
  const installed = join(app, 'node_modules/playset')
  await copyInstalledCheckout(checkout)
  await mkdir(installed, { recursive: true })
  await run(installed, 'tar', '-xzf', await pack(checkout), '--strip-components=1')
  await linkAllPackages(app)
  await writeFiles(app, { 'package.json': { private: true, type: 'module' } })
  return app
}
