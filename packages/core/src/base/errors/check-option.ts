import { PlaysetError } from './playset-error.js'

/** Throws `INVALID_OPTION` unless `isValid`. `expected` completes the sentence "Give ...". */
export function checkOption(name: string, value: unknown, isValid: boolean, expected: string): void {
  if (isValid) return
  throw new PlaysetError('INVALID_OPTION', `The option "${name}" cannot be ${String(value)}. Give ${expected}.`)
}
