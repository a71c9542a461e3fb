import { PlaysetError } from '../errors/playset-error.js'

export const DEFAULT_CAPACITY = 131_072
export const MAX_CAPACITY = 2 ** 24

export function checkOption(name: string, value: unknown, isValid: boolean, expected: string): void {
  if (!isValid) throw new PlaysetError('INVALID_OPTION', `"${name}" cannot be ${String(value)}. Give ${expected}.`)
}
