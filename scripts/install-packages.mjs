// Brings node_modules in line with the lockfile, and does nothing when it already is. Uses only Node's own modules.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './run.mjs'

/** @typedef {{ version?: string, link?: boolean, optional?: boolean }} LockedPackage */

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'))

/** @param {[path: string, locked: LockedPackage]} entry */
function isInstalled([path, locked]) {
  try {
    return readJson(join(path, 'package.json')).version === locked.version || locked.link === true
  } catch {
    // Optional packages are mostly binaries for other platforms.
    return locked.optional === true
  }
}

const dependencies = Object.entries(readJson('package-lock.json').packages).filter(([path]) =>
  path.includes('node_modules/'),
)

if (!dependencies.every(isInstalled)) {
  console.log('Installing packages...')
  // No dependency needs its install script, and skipping our own build lets a checkout with a type error start.
  const flags = ['--include=dev', '--ignore-scripts', '--no-save', '--no-audit', '--no-fund']
  if (!run('npm', ['install', ...flags])) process.exit(1)
}
