import type { ErrorCode } from '../../base/errors/error-code.js'
import type { ErrorDetails, PlaysetError } from '../../base/errors/playset-error.js'
import { excerpt, fileError } from '../../base/files/file-error.js'
import { resolvePath } from '../../base/files/paths.js'
import type { TiledPoint } from './tiled-map.js'

/** How deeply groups of layers, and class properties, may nest. */
export const MAX_DEPTH = 64

/** The editor that wrote a file, and the code of an error about a bad value in it. */
export interface Editor {
  readonly name: string
  readonly invalid: ErrorCode
}

const TILED: Editor = { name: 'Tiled', invalid: 'TILED_INVALID' }

/**
 * One record of a map's file, such as a layer or an object, under the keys that its JSON uses. Its methods check
 * and convert each value, since XML stores them all as strings, and throw errors that say where the record is.
 */
export class Fields {
  readonly file: string
  /** Where the record is, for messages: `layer "Ground"`. */
  readonly where: string
  private readonly editor: Editor
  private readonly record: Map<string, unknown>

  constructor(record: unknown, file: string, where: string, editor: Editor = TILED) {
    this.editor = editor
    this.file = file
    this.where = where
    if (typeof record !== 'object' || !record || Array.isArray(record)) {
      throw this.invalid('a record (a JSON object) is missing, or something else is in its place')
    }
    this.record = record instanceof Map ? record : new Map(Object.entries(record))
  }

  error(code: ErrorCode, problem: string, details?: ErrorDetails): PlaysetError {
    return fileError(code, { file: this.file }, this.where ? `${this.where}: ${problem}` : problem, details)
  }

  invalid(problem: string): PlaysetError {
    return this.error(this.editor.invalid, `${problem}. Save the file again from ${this.editor.name}.`)
  }

  /** The same record, with a new place for its messages. */
  at(where: string): Fields {
    return new Fields(this.record, this.file, where, this.editor)
  }

  /** This record, with what it lacks taken from `base`. */
  withDefaults(base: Fields): Fields {
    return new Fields(new Map([...base.record, ...this.record]), this.file, this.where, this.editor)
  }

  /** Wraps a record that was found inside this one. Its errors name the same place. */
  nested(record: unknown): Fields {
    return new Fields(record, this.file, this.where, this.editor)
  }

  keys(): string[] {
    return [...this.record.keys()]
  }

  /** A value as it is stored, unchecked. Null counts as absent. */
  raw(key: string): unknown {
    return this.record.get(key) ?? undefined
  }

  has(key: string): boolean {
    return this.raw(key) !== undefined
  }

  child(key: string): Fields {
    return this.nested(this.raw(key) ?? {})
  }

  list(key: string): Fields[] {
    const items = this.raw(key) ?? []
    if (!Array.isArray(items)) throw this.wrongValue(key, 'a list')
    return items.map((item) => this.nested(item))
  }

  text(key: string, fallback = ''): string {
    const value = this.raw(key) ?? fallback
    if (typeof value !== 'string' && typeof value !== 'number') throw this.wrongValue(key, 'text')
    return String(value)
  }

  /** Reads a number. Without a `fallback`, the value is required. */
  number(key: string, fallback?: number): number {
    const stored = this.raw(key) ?? fallback
    const value = typeof stored === 'string' && stored.trim() ? Number(stored) : stored
    if (typeof value !== 'number' || !Number.isFinite(value)) throw this.wrongValue(key, 'a number')
    return value
  }

  integer(key: string, fallback?: number, min = 0, max = 2 ** 31 - 1): number {
    const value = this.number(key, fallback)
    if (Number.isInteger(value) && value >= min && value <= max) return value
    throw this.wrongValue(key, `a whole number from ${min} to ${max}`)
  }

  point(xKey: string, yKey: string, fallback = 0): TiledPoint {
    return { x: this.number(xKey, fallback), y: this.number(yKey, fallback) }
  }

  flag(key: string, fallback = false): boolean {
    const value = this.raw(key) ?? fallback
    if (typeof value === 'boolean') return value
    if (!/^(0|1|false|true)$/i.test(this.text(key))) throw this.wrongValue(key, 'true or false')
    return /^[1t]/i.test(this.text(key))
  }

  /** Reads a value that must be one of `choices`. The first choice is the default. */
  oneOf<const Choice extends string>(key: string, choices: Choice[]): Choice {
    const value = this.text(key) || choices[0]
    const choice = choices.find((other) => other === value)
    if (choice === undefined) throw this.wrongValue(key, `one of ${choices.join(', ')}`)
    return choice
  }

  /** Tiled's `#AARRGGBB` or `#RRGGBB` as CSS `#rrggbbaa`. */
  color(key: string): string | null {
    if (!this.text(key)) return null
    const match = /^#?([\da-f]{2})?([\da-f]{6})$/.exec(this.text(key).toLowerCase())
    if (!match) throw this.wrongValue(key, 'a colour')
    return `#${match[2]}${match[1] ?? 'ff'}`
  }

  /** Reads a path, joined to that of the record's file, or gives null if there is none. */
  path(key: string): string | null {
    return this.text(key) ? resolvePath(this.file, this.text(key)) : null
  }

  wrongValue(key: string, wanted: string): PlaysetError {
    return this.invalid(`${excerpt(key)} should be ${wanted}, but is ${describe(this.raw(key))}`)
  }
}

function describe(value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number') return excerpt(String(value))
  return value === undefined ? 'missing' : 'something else'
}
