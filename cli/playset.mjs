#!/usr/bin/env node
// The `playset` command.
import { relative, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { readManifest } from './own-package.mjs'
import { starterFiles } from './starter-files.mjs'
import { writeFolder } from './write-folder.mjs'

const HELP = `Usage: playset create <folder>

Writes a small game to start from: Vite, TypeScript, a scene and a test.
The folder must be new or empty; "." is the current one. Nothing is downloaded.

  -h, --help      Show this help
  -v, --version   Show Playset's version`

/** @param {string[]} args */
function main(args) {
  const { values, positionals } = parseArgs({
    args,
    options: { help: { type: 'boolean', short: 'h' }, version: { type: 'boolean', short: 'v' } },
    allowPositionals: true,
  })
  const [command, folder, ...others] = positionals
  if (values.version) return console.log(readManifest().version)
  if (values.help || command === undefined || command === 'help') return console.log(HELP)
  if (command !== 'create') throw new Error(`There is no command "${command}". Try: playset create my-game`)
  if (!folder?.trim()) throw new Error('Name a folder for the game, as in: playset create my-game')
  if (others.length) throw new Error('Name one folder. If its name has spaces, put it in quotes.')
  create(resolve(folder))
}

/** @param {string} folder an absolute path */
function create(folder) {
  writeFolder(folder, starterFiles(folder))
  const path = relative('.', folder)
  const steps = [...(path ? [`cd ${quote(path.startsWith('..') ? folder : path)}`] : []), 'npm install', 'npm run dev']
  console.log(`Created a game in ${folder}. To play it:\n\n  ${steps.join('\n  ')}\n\nREADME.md says what is where.`)
}

/**
 * A path as it must be typed after `cd`.
 * @param {string} path
 */
function quote(path) {
  if (path.startsWith('-')) return quote(`./${path}`)
  if (/^[\w./:-]+$/.test(path)) return path
  return process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`
}

// All the work is synchronous, so with a listener Ctrl+C cannot stop it halfway.
process.on('SIGINT', () => {})
try {
  main(process.argv.slice(2))
} catch (error) {
  const { code, message } = /** @type {NodeJS.ErrnoException} */ (error)
  const isMisuse = code?.startsWith('ERR_PARSE_ARGS')
  console.error(isMisuse ? `playset: ${message.split('. ')[0]}.\n\n${HELP}` : `playset: ${message}`)
  process.exitCode = 1
}
