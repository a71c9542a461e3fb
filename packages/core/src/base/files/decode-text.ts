/** Decodes text as editors save it: UTF-8, or UTF-16 in either byte order, with or without a BOM; else Latin-1. */
export function decodeText(bytes: Uint8Array): string {
  const utf16 = detectUtf16(bytes)
  if (utf16) return new TextDecoder(utf16).decode(bytes)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf
    return new TextDecoder(hasBom ? 'utf-8' : 'latin1').decode(bytes)
  }
}

/** Without a BOM, UTF-16 shows by the zero halves of the ASCII characters that our formats start with. */
function detectUtf16([a, b, c, d]: Uint8Array): string | undefined {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le'
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be'
  return undefined
}
