import { decodeTextFile } from '../../base/files/decode-text-file.js'
import { fileError } from '../../base/files/file-error.js'
import { Fields, type Editor } from '../tiled/fields.js'

const LDTK: Editor = { name: 'LDtk', invalid: 'LDTK_INVALID' }

/** The largest length or coordinate, in pixels. */
export const MAX_PIXELS = 2 ** 24 - 1

/** The top record of a project or of a level's file. */
export function openLdtkFile(bytes: Uint8Array | ArrayBuffer, file: string): Fields {
  const text = decodeTextFile(bytes, 'JSON', file).trimStart()
  let root: unknown
  try {
    root = JSON.parse(text)
  } catch (cause) {
    const problem = text.startsWith('<')
      ? 'this is XML, and no LDtk project. Leave "level" out for a Tiled map.'
      : `this is not valid JSON (${String(cause).split('\n', 1)[0].slice(0, 200)}). Save it again from LDtk.`
    throw fileError('LDTK_INVALID', { file }, problem, { cause })
  }
  return new Fields(root, file, '', LDTK)
}

/** A list that is not wrapped item by item. It is empty if absent. */
export function rawList(record: Fields, key: string): unknown[] {
  const items = record.raw(key) ?? []
  if (!Array.isArray(items)) throw record.wrongValue(key, 'a list')
  return items
}

export function isNumberList(value: unknown, length: number): value is number[] {
  return Array.isArray(value) && value.length >= length && value.every((item) => Number.isFinite(item))
}

/** A list of at least `length` numbers, such as `px`. Without a `fallback`, it is required. */
export function readNumbers(record: Fields, key: string, length: number, fallback?: number[]): number[] {
  const value = record.raw(key) ?? fallback
  if (isNumberList(value, length)) return value
  throw record.wrongValue(key, `a list of ${length} numbers`)
}

export function checkCount(record: Fields, count: number, limit: number, things: string): void {
  if (count <= limit) return
  throw record.error('LDTK_TOO_LARGE', `it is over the limit of ${limit} ${things}. Use fewer, or split it up.`)
}
