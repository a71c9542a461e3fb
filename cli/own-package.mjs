// Reads the copy of Playset that this command is part of.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { createTar } from 'nanotar'

/**
 * @typedef {object} PackageFile
 * @property {string} path From the package's root, with forward slashes.
 * @property {Buffer} content
 */

const root = fileURLToPath(new URL('..', import.meta.url))

/** With no dates or owners in an archive, the same files always give the same bytes. */
const TAR_ATTRIBUTES = { mode: '644', uid: 0, gid: 0, mtime: 0 }

/** @returns {typeof import('../package.json')} */
export function readManifest() {
  return JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
}

/**
 * The files in one of the package's folders and below it.
 * @param {string} folder
 * @returns {PackageFile[]} sorted by name within each folder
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
 * @returns {PackageFile}
 */
function readFile(path) {
  return { path, content: readFileSync(join(root, path)) }
}

/**
 * A gzipped tarball of the files that `npm pack` would choose. `npm pack` itself is of no use here: it runs `prepare`,
 * and an installed copy has no sources to build.
 */
export function packSelf() {
  const builds = ['packages/core/dist', 'packages/react/dist']
  if (!builds.every((folder) => existsSync(join(root, folder, 'index.js')))) {
    throw new Error(
      'This copy of Playset is not built. In a checkout, run "npm run prepare". From a git URL, let npm run scripts, or use a tarball.',
    )
  }
  // The scripts are left out, or npm would ask every new game to approve `prepare`.
  const manifest = JSON.stringify({ ...readManifest(), scripts: undefined, workspaces: undefined }, null, 2)
  const files = [
    { path: 'package.json', content: Buffer.from(manifest) },
    ...['README.md', 'LICENSE'].map(readFile),
    ...readFiles('cli').filter(({ path }) => path !== 'cli/tsconfig.json'),
    ...builds.flatMap(readFiles).filter(({ path }) => /\.(js|d\.ts|wasm|md)$/.test(path)),
  ]
  // nanotar cuts a name off at 100 bytes, so the package's paths must stay shorter than that.
  const entries = files.map(({ path, content }) => ({ name: `package/${path}`, data: content }))
  return gzipSync(createTar(entries, { attrs: TAR_ATTRIBUTES }))
}
