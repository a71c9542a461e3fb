import type { ErrorCode } from '../../base/errors/error-code.js'
import type { PlaysetError } from '../../base/errors/playset-error.js'
import { excerpt, fileError } from '../../base/files/file-error.js'

const NEWLINE = 10
const SPACE = 32
const HASH = 35
const PLUS = 43
const MINUS = 45
const DOT = 46
const SLASH = 47
const ZERO = 48
const BACKSLASH = 92
const NO_BREAK_SPACE = 0xa0
const BOM = 0xfeff

const LARGEST_FLOAT32 = 3.4e38
const DECIMAL = /^[+-]?(?:\d+(?:[.,]\d+|\.)?|\.\d+)(?:e[+-]?\d+)?$/i
/** Exporters make names such as "Material #25" and "#ff8800", where `#` starts no comment. */
const HASH_IN_NAME = /^#(\d|[\da-f]{6})/i
const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15]

/** The value of a number as exporters write it, also with their locale's decimal comma; else NaN. */
export function toNumber(word: string): number {
  const value = DECIMAL.test(word) ? Number(word.replace(',', '.')) : NaN
  return Math.abs(value) <= LARGEST_FLOAT32 ? value : NaN
}

const isBlank = (code: number): boolean => (code <= SPACE ? code !== NEWLINE : code === NO_BREAK_SPACE || code === BOM)

/**
 * Reads the syntax that OBJ and MTL share: a keyword and its values on each line, `#` comments and `\` continuations.
 * It works on character codes because a string for each number would take most of the parsing time.
 */
export class Scanner {
  /** The line being read, counted from 1. */
  line = 1
  private readonly text: string
  private readonly badNumberCode: ErrorCode
  private readonly truncatedCode: ErrorCode
  private readonly file: string | undefined
  private at = 0
  private wordStart = 0

  constructor(text: string, format: 'OBJ' | 'MTL', file: string | undefined) {
    this.text = text
    this.badNumberCode = format === 'OBJ' ? 'OBJ_BAD_NUMBER' : 'MTL_BAD_NUMBER'
    this.truncatedCode = format === 'OBJ' ? 'OBJ_TRUNCATED' : 'MTL_TRUNCATED'
    this.file = file
  }

  /** Skips what is left of the statement. Gives the next keyword in lower case, or '' at the end of the file. */
  nextKeyword(): string {
    if (this.at > 0) while (this.hasValue()) this.skipWord()
    while (!this.hasValue()) {
      const lineEnd = this.text.indexOf('\n', this.at)
      if (lineEnd < 0) return ''
      this.at = lineEnd + 1
      this.line++
    }
    return this.word().toLowerCase()
  }

  /** Moves to the statement's next value, if it has one. */
  hasValue(): boolean {
    this.skipBlanks()
    this.wordStart = this.at
    const code = this.peek()
    return code !== NEWLINE && code !== HASH
  }

  /** The word that `hasValue` has moved to. */
  word(): string {
    this.skipWord()
    return this.text.slice(this.wordStart, this.at)
  }

  /** The rest of the statement, for names and paths. */
  words(): string[] {
    const words: string[] = []
    while (this.hasValue() || HASH_IN_NAME.test(this.text.slice(this.at, this.at + 7))) words.push(this.word())
    return words
  }

  /** The next value, which must be a number. */
  number(): number {
    const value = this.numberOrNaN()
    if (Number.isNaN(value)) throw this.badNumber()
    return value
  }

  /** The next value, or NaN if it is no number. */
  numberOrNaN(): number {
    if (!this.hasValue()) throw this.syntaxError(this.badNumberCode, 'a number is missing')
    const sign = this.sign()
    const start = this.at
    let digits = this.digits(0)
    let decimals = 0
    const wholeLength = this.at - start
    if (this.peek() === DOT) {
      this.at++
      const fractionStart = this.at
      digits = this.digits(digits)
      decimals = this.at - fractionStart
    }
    // With up to 15 digits, both sides of the division are exact, so it rounds just as `Number` does.
    const length = wholeLength + decimals
    if (length > 0 && length <= 15 && this.atWordEnd()) return (sign * digits) / POWERS_OF_TEN[decimals]
    return toNumber(this.word())
  }

  /** The whole number that starts at the current character, or undefined if none does. Blanks are not skipped. */
  integer(): number | undefined {
    const start = this.at
    const sign = this.sign()
    const digitsStart = this.at
    const value = this.digits(0)
    if (this.at > digitsStart) return sign * value
    this.at = start
    return undefined
  }

  skipSlash(): boolean {
    if (this.peek() !== SLASH) return false
    this.at++
    return true
  }

  atWordEnd(): boolean {
    const code = this.peek()
    return code === NEWLINE || code === HASH || isBlank(code) || (code === BACKSLASH && this.continuationEnd() > 0)
  }

  /** Whether the file stops right here, without ending its line. */
  atFileEnd(): boolean {
    this.skipBlanks()
    return this.at >= this.text.length
  }

  error(code: ErrorCode, problem: string, line = this.line): PlaysetError {
    return fileError(code, { file: this.file, line }, problem)
  }

  truncated(): PlaysetError {
    return this.error(
      this.truncatedCode,
      'the file is truncated: it ends in the middle of its data. Copy or export it again.',
    )
  }

  /** An error for a malformed statement. If the file ends right there, it says that the file is truncated instead. */
  syntaxError(code: ErrorCode, problem: string): PlaysetError {
    const { line } = this
    return this.atFileEnd() ? this.truncated() : this.error(code, `${problem}. Fix the line or export again.`, line)
  }

  /** An error about the value being read. */
  badValue(code: ErrorCode, expected: string): PlaysetError {
    return this.syntaxError(code, `${excerpt(this.word())} is not ${expected}`)
  }

  badNumber(): PlaysetError {
    return this.badValue(this.badNumberCode, 'a finite number')
  }

  /** The current character's code. The end of the file reads as the end of a line. */
  private peek(): number {
    return this.at < this.text.length ? this.text.charCodeAt(this.at) : NEWLINE
  }

  private sign(): number {
    const code = this.peek()
    if (code === MINUS || code === PLUS) this.at++
    return code === MINUS ? -1 : 1
  }

  /** Reads a run of digits, and gives the number that they make when written after `value`. */
  private digits(value: number): number {
    for (let digit = this.peek() - ZERO; digit >= 0 && digit <= 9; digit = this.peek() - ZERO) {
      value = value * 10 + digit
      this.at++
    }
    return value
  }

  /** A `#` inside a word is part of it, and starts no comment. */
  private skipWord(): void {
    while (this.peek() === HASH || !this.atWordEnd()) this.at++
  }

  private skipBlanks(): void {
    for (;;) {
      while (isBlank(this.peek())) this.at++
      const end = this.peek() === BACKSLASH ? this.continuationEnd() : 0
      if (end === 0) return
      if (end >= this.text.length) throw this.truncated()
      this.at = end
      this.line++
    }
  }

  /** Where the next line starts if the backslash here is the last thing on its line; else 0. */
  private continuationEnd(): number {
    let end = this.at + 1
    while (isBlank(this.text.charCodeAt(end))) end++
    return end >= this.text.length || this.text.charCodeAt(end) === NEWLINE ? end + 1 : 0
  }
}
