import type { ErrorCode } from '../errors/error-code.js'
import { PlaysetError, type ErrorDetails } from '../errors/playset-error.js'

/** What every parser takes beside its bytes. */
export interface ParseOptions {
  /** The file's name or URL, for error messages. */
  file?: string
}

/** A place in a file, as far as it is known. Lines count from 1. */
interface FilePlace extends ParseOptions {
  line?: number
}

const EXCERPT_LENGTH = 40

/** An error whose message starts with the place of the problem, as in "ship.obj, line 12: ...". */
export function fileError(code: ErrorCode, place: FilePlace, problem: string, details?: ErrorDetails): PlaysetError {
  const { file, line } = place
  // A data URL holds the whole file, which is too long to print.
  const name = file?.startsWith('data:') ? excerpt(file) : (file ?? 'Unnamed file')
  const where = line ? `${name}, line ${line}` : name
  return new PlaysetError(code, `${where}: ${problem}`, { url: file, ...details })
}

/** Quotes text from a file, cut to a length that suits a message. */
export function excerpt(text: string): string {
  return JSON.stringify(text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text)
}
