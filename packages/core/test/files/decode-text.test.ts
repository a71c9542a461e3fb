import { expect, it } from 'vitest'
import { decodeTextFile } from '../../src/base/files/decode-text-file.js'
import { decodeText } from '../../src/base/files/decode-text.js'

const TEXT = 'o café\n'

it.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE with a BOM', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16BE with a BOM', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['Latin-1', Buffer.from(TEXT, 'latin1')],
])('decodes %s', (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT)
})

it.each([
  ['UTF-16LE without a BOM', Buffer.from(TEXT, 'utf16le'), /^ship\.obj, line 1: .*save it as UTF-8 if it is UTF-16/],
  [
    'UTF-16BE without a BOM',
    Buffer.from(TEXT, 'utf16le').swap16(),
    /^ship\.obj, line 1: .*save it as UTF-8 if it is UTF-16/,
  ],
  [
    'a stray byte after a UTF-8 BOM',
    Uint8Array.of(0xef, 0xbb, 0xbf, 0xc3, 0xa9, 0xff),
    /^ship\.obj: .*not UTF-8.*save it again as UTF-8/,
  ],
])('refuses a file with %s, and says how to save it', (_, bytes, message) => {
  expect(() => decodeTextFile(bytes, 'OBJ', 'ship.obj')).toThrow(
    expect.objectContaining({ code: 'FILE_IS_BINARY', message: expect.stringMatching(message) }),
  )
})

it('keeps a replacement character that the file itself holds', () => {
  expect(decodeTextFile(Buffer.from('o \ufffd\n'), 'OBJ', 'ship.obj')).toBe('o \ufffd\n')
})
