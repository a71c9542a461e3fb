import { decodeText } from './decode-text.js'
import { fileError } from './file-error.js'
import { rejectStandIn } from './reject-stand-in.js'
import { toBytes } from './to-bytes.js'

/** The limit on a text file, which is half of the longest string that V8 can make. */
const MAX_MEGABYTES = 256
const END_OF_FILE_MARK = 0x1a
/** The control characters that no text format uses. UTF-16 without a BOM shows as these too, by its zero bytes. */
// oxlint-disable-next-line no-control-regex
const BINARY_CHARACTER = /[\0-\x08\x0e-\x19]/
/** What is left at the start of a file that has a UTF-8 BOM but is not valid UTF-8. */
const MISREAD_BOM = '\xef\xbb\xbf'

/**
 * The text of a file, with lines ended by `\n` or `\r\n`. Throws if the file is too large or is not text.
 * `format` names what the file should be, for error messages.
 */
export function decodeTextFile(source: Uint8Array | ArrayBuffer, format: string, file: string | undefined): string {
  const bytes = toBytes(source, file)
  if (bytes.length > MAX_MEGABYTES * 2 ** 20) {
    throw fileError(
      'FILE_TOO_LARGE',
      { file },
      `the file is over the limit of ${MAX_MEGABYTES} MB. Split it into smaller files.`,
    )
  }
  rejectStandIn(bytes, file)
  const text = withoutPadding(decodeText(bytes)).replace(/\r(?!\n)/g, '\n')
  checkIsText(text, format, file)
  return text
}

function checkIsText(text: string, format: string, file: string | undefined): void {
  const binaryAt = text.search(BINARY_CHARACTER)
  if (binaryAt >= 0) {
    throw fileError(
      'FILE_IS_BINARY',
      { file, line: lineAt(text, binaryAt) },
      `found binary data (control character ${text.charCodeAt(binaryAt)}), but ${format} is text. Unpack the file if it is compressed, save it as UTF-8 if it is UTF-16 without a byte order mark, or export it as ${format}.`,
    )
  }
  if (text.startsWith(MISREAD_BOM)) {
    throw fileError(
      'FILE_IS_BINARY',
      { file },
      'the file starts with the byte order mark of UTF-8, but has bytes that are not UTF-8. Check its accented letters in an editor, and save it again as UTF-8.',
    )
  }
}

/** C programs leave NULs at the end of a text file, and DOS tools a Ctrl+Z. */
function withoutPadding(text: string): string {
  let end = text.length
  while (text.charCodeAt(end - 1) === 0 || text.charCodeAt(end - 1) === END_OF_FILE_MARK) end--
  return text.slice(0, end)
}

function lineAt(text: string, index: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++
  return line
}
