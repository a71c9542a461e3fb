import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/**
 * Fills a new or empty folder with all of the files, or else throws and leaves things as they were.
 * @param {string} folder an absolute path
 * @param {Map<string, string | Uint8Array>} files by relative path
 */
export function writeFolder(folder, files) {
  if (existsSync(folder)) requireEmpty(folder)
  /** @type {string[]} */
  const made = []
  try {
    for (const [name, content] of files) {
      const path = join(folder, name)
      makeFolder(dirname(path), made)
      made.push(path)
      writeFileSync(path, content)
    }
  } catch (cause) {
    for (const path of made) if (existsSync(path)) rmSync(path, { recursive: true })
    throw new Error(`Could not write to ${folder}, so nothing was created. ${/** @type {Error} */ (cause).message}`)
  }
}

/** @param {string} folder */
function requireEmpty(folder) {
  if (!statSync(folder).isDirectory()) throw new Error(`${folder} is a file. Name a new or empty folder.`)
  const [held] = readdirSync(folder)
  if (held) throw new Error(`${folder} is not empty: it holds "${held}". Name a new or empty folder.`)
}

/**
 * Goes level by level, because a recursive `mkdir` that fails does not say which parents it made.
 * @param {string} folder
 * @param {string[]} made gets each new folder
 */
function makeFolder(folder, made) {
  if (existsSync(folder)) return
  if (dirname(folder) !== folder) makeFolder(dirname(folder), made)
  mkdirSync(folder)
  made.push(folder)
}
