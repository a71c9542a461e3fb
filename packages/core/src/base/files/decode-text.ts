import { ensureString } from 'ensure-string'

/** Decodes UTF-8 with or without a BOM, or UTF-16 with one. Any other bytes are read as Latin-1. */
export function decodeText(bytes: Uint8Array): string {
  return ensureString(bytes)
}
