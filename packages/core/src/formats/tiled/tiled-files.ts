import { PlaysetError } from '../../base/errors/playset-error.js'
import { decodeTextFile } from '../../base/files/decode-text-file.js'
import { excerpt, fileError } from '../../base/files/file-error.js'
import { isStandInError } from '../../base/files/reject-stand-in.js'
import { extensionOf } from '../../base/files/paths.js'
import type { Read } from '../../base/files/read.js'
import { Fields } from './fields.js'

const MAX_FILES = 4096

const VITE_ADVICE =
  ' With Vite, keep the map and its tilesets under public/ and give its URL, as in "maps/cave.tmx": ' +
  'anywhere else a .tsx file is taken for TypeScript, and left out of the build.'

type FileKind = 'map' | 'tileset' | 'template'

/** The files of one map, each read once. */
export class TiledFiles {
  private readonly readFile: Read
  private readonly opened = new Map<string, Promise<Fields>>()

  constructor(readFile: Read) {
    this.readFile = readFile
  }

  /**
   * Gives the top record of a file, which must be of this `kind`. Errors also name `referrer`, the record that needs
   * it.
   */
  async open(path: string, kind: FileKind, referrer?: Fields): Promise<Fields> {
    try {
      if (!this.opened.has(path)) this.opened.set(path, this.load(path, kind))
      const root = await this.opened.get(path)!
      const found = root.text('type') || guessKind(root)
      if (found === kind) return root
      const instead = found ? `: its type is ${excerpt(found)}` : ''
      throw root.error('TILED_WRONG_FILE', `this is not a Tiled ${kind}${instead}. Check the path.`)
    } catch (error) {
      if (!referrer || !(error instanceof PlaysetError)) throw error
      const isUnserved = error.code === 'TILED_FILE_MISSING' || error.code === 'FILE_IS_HTML'
      const advice = isUnserved && extensionOf(path) === 'tsx' ? VITE_ADVICE : ''
      throw referrer.error(error.code, error.message + advice, { cause: error })
    }
  }

  private async load(file: string, kind: FileKind): Promise<Fields> {
    if (this.opened.size >= MAX_FILES) {
      throw fileError(
        'TILED_TOO_LARGE',
        { file },
        `the map is over the limit of ${MAX_FILES} files. Use fewer templates and tilesets, or split the map.`,
      )
    }
    // Called without `this`, which a function such as `fetch` would refuse.
    const { readFile } = this
    let bytes
    try {
      bytes = await readFile(file)
    } catch (cause) {
      if (isStandInError(cause)) throw cause
      const problem = `could not read this ${kind} (${firstLineOf(cause)}). Check the path and its letter case.`
      throw fileError('TILED_FILE_MISSING', { file }, problem, { cause })
    }
    const text = decodeTextFile(bytes, 'Tiled XML or JSON', file).trimStart()
    if (!text) throw fileError('TILED_SYNTAX', { file }, `the file is empty. Save the ${kind} again from Tiled.`)
    const isXml = text.startsWith('<')
    const parse = isXml ? (await import('./read-xml.js')).readXml : JSON.parse
    let root: unknown
    try {
      root = parse(text)
    } catch (cause) {
      const problem = `this is not valid ${isXml ? 'XML' : 'JSON'} (${firstLineOf(cause)}). Save the ${kind} again from Tiled.`
      throw fileError('TILED_SYNTAX', { file }, problem, { cause })
    }
    return new Fields(root, file, '')
  }
}

/** JSON from before Tiled 1.0 does not say what it is. */
function guessKind(root: Fields): FileKind | undefined {
  if (root.has('layers')) return 'map'
  if (root.has('object')) return 'template'
  return root.has('tilewidth') ? 'tileset' : undefined
}

function firstLineOf(cause: unknown): string {
  return String(cause).split('\n', 1)[0].slice(0, 200)
}
