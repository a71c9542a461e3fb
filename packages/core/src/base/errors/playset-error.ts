import type { ErrorCode } from './error-code.js'

/** Where an error happened, as far as it is known. */
export interface ErrorDetails {
  /** The file or asset at fault. */
  url?: string
  /** The entity at fault, or the one that a failing system was visiting. */
  entity?: number
  /** The name of the system or listener that threw. */
  system?: string
  /** The error underneath this one. */
  cause?: unknown
}

/** Every error of Playset. `code` is stable; the message says what was wrong, where, and what to do. */
export class PlaysetError extends Error {
  /** Tells it from other errors where `instanceof` cannot, as across frames. */
  override readonly name = 'PlaysetError'
  /** What kind of thing went wrong. Branch on this, never on the message. */
  readonly code: ErrorCode
  /** The file at fault, if there is one. */
  readonly url: string | undefined
  /** The entity at fault, or the one that a failing system was visiting. */
  readonly entity: number | undefined
  /** For `SYSTEM_FAILED`: the name of the system, listener or hook that threw. */
  readonly system: string | undefined

  /** A game or library gives its own codes a prefix, as in `'my-game/NO_LEVEL'`. */
  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, details)
    this.code = code
    this.url = details.url
    this.entity = details.entity
    this.system = details.system
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown)
}
