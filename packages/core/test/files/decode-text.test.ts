import { expect, it } from 'vitest'
import { decodeText } from '../../src/base/files/decode-text.js'

const TEXT = 'o café\n'

it.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', Buffer.from(TEXT, 'utf16le')],
  ['UTF-16LE with a BOM', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(TEXT, 'utf16le').swap16()],
  ['UTF-16BE with a BOM', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['Latin-1', Buffer.from(TEXT, 'latin1')],
])('decodes %s', (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT)
})

it('trusts a UTF-8 BOM over a stray byte', () => {
  expect(decodeText(Uint8Array.of(0xef, 0xbb, 0xbf, 0xc3, 0xa9, 0xff))).toBe('é\ufffd')
})
