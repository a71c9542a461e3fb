import type { PlaysetError } from '../../base/errors/playset-error.js'
import { excerpt, fileError } from '../../base/files/file-error.js'

/** A value in a sheet, with what an error about it should say. */
export interface SheetValue {
  readonly value: unknown
  readonly file: string | undefined
  /** What error messages call the value or the object that holds it, such as `frame "walk 1"`. */
  readonly subject: string
  /** The keys from the subject to the value, joined by dots. */
  readonly path: string
}

/** A member of an object in a sheet, such as one of its `animations`. */
export interface NamedValue {
  readonly name: string
  readonly value: unknown
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A member of an object. A member that is null counts as absent. */
export function member(parent: SheetValue, key: string): SheetValue {
  const object = parent.value ?? {}
  if (!isObject(object)) throw badValue(parent, 'an object')
  const value = Object.hasOwn(object, key) ? (object[key] ?? undefined) : undefined
  return { ...parent, value, path: parent.path ? `${parent.path}.${key}` : key }
}

/** A value from the same file as `parent`, which error messages call `subject`. */
export function withSubject(parent: SheetValue, subject: string, value: unknown): SheetValue {
  return { value, file: parent.file, subject, path: '' }
}

/** Reads a number, which may be in a string, as Aseprite's `repeat` is. Without a `fallback`, the value is required. */
export function readNumber(source: SheetValue, min: number, max: number, fallback?: number): number {
  const { value = fallback } = source
  const number = typeof value === 'string' && value.trim() ? Number(value) : value
  if (typeof number === 'number' && number >= min && number <= max) return number
  throw badValue(source, `a number from ${min} to ${max}`)
}

export function readCount(source: SheetValue, fallback?: number): number {
  const number = readNumber(source, 0, Number.MAX_SAFE_INTEGER, fallback)
  if (Number.isInteger(number)) return number
  throw badValue(source, 'a whole number')
}

export function readText(source: SheetValue, fallback?: string): string {
  const { value = fallback } = source
  if (typeof value === 'string' || typeof value === 'number') return String(value)
  throw badValue(source, 'text')
}

export function readFlag(source: SheetValue): boolean {
  const { value = false } = source
  if (typeof value === 'boolean') return value
  throw badValue(source, 'true or false')
}

export function readList(source: SheetValue): unknown[] {
  const { value = [] } = source
  if (Array.isArray(value)) return value
  throw badValue(source, 'a list')
}

export function badValue({ value, file, subject, path }: SheetValue, expected: string): PlaysetError {
  const problem = `${path ? `"${path}" of ` : ''}${subject} is ${describe(value)}, but must be ${expected}.`
  return fileError('SHEET_BAD_VALUE', { file }, `${problem} Correct it, or export the sheet again.`)
}

/** Throws if there are more than `limit` of something. */
export function checkLimit({ file, subject }: SheetValue, count: number, limit: number, things: string): void {
  if (count <= limit) return
  const problem = `${subject} goes over the limit of ${limit} ${things}. Use fewer, or split the sheet up.`
  throw fileError('SHEET_TOO_LARGE', { file }, problem)
}

function describe(value: unknown): string {
  if (typeof value === 'string') return excerpt(value)
  if (typeof value === 'number' || typeof value === 'boolean') return String(value)
  if (Array.isArray(value)) return 'a list'
  return value ? 'an object' : 'missing'
}
