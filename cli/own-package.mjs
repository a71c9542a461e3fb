// Reads the copy of Playset that this command is part of.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createTarball } from './tarball.mjs'

const root = fileURLToPath(new URL('..', import.meta.url))

/** @returns {typeof import('../package.json')} */
export function readManifest() {
  return JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
}

/**
 * The files in one of the package's folders and below it.
 * @param {string} folder
 * @returns {[path: string, content: Buffer][]} in order, by path from the package's root
 */
export function readFiles(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`
      return entry.isDirectory() ? readFiles(path) : [readFile(path)]
    })
}

/**
 * @param {string} path
 * @returns {[path: string, content: Buffer]}
 */
function readFile(path) {
  return [path, readFileSync(join(root, path))]
}

/** Packs what `npm pack` would. That itself would run `prepare`, which an installed copy has no sources for. */
export function packSelf() {
  const builds = ['packages/core/dist', 'packages/react/dist']
  if (!builds.every((folder) => existsSync(join(root, folder, 'index.js')))) {
    throw new Error(
      'This copy of Playset is not built. In a checkout, run "npm run prepare". From a git URL, let npm run scripts, or use a tarball.',
    )
  }
  // With a `prepare` script in it, npm would ask every game to approve that.
  const manifest = JSON.stringify({ ...readManifest(), scripts: undefined, workspaces: undefined }, null, 2)
  /** @type {[path: string, content: Buffer][]} */
  const files = [
    ['package.json', Buffer.from(manifest)],
    ...['README.md', 'LICENSE'].map(readFile),
    ...readFiles('cli').filter(([path]) => path !== 'cli/tsconfig.json'),
    ...builds.flatMap(readFiles).filter(([path]) => /\.(js|d\.ts|wasm|md)$/.test(path)),
  ]
  return createTarball(files.map(([path, content]) => [`package/${path}`, content]))
}
