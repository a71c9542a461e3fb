import { decodeText } from './decode-text.js'
import { fileError } from './file-error.js'
import { rejectStandIn } from './reject-stand-in.js'
import { toBytes } from './to-bytes.js'

/** Half of the longest string that V8 can make. */
const MAX_MEGABYTES = 256
const END_OF_FILE_MARK = 0x1a

/** The text of a file in a text `format`, with lines ended by `\n` or `\r\n`. Throws if the bytes cannot be one. */
export function decodeTextFile(source: Uint8Array | ArrayBuffer, format: string, file: string | undefined): string {
  const bytes = toBytes(source, file)
  if (bytes.length > MAX_MEGABYTES * 2 ** 20) {
    throw fileError('FILE_TOO_LARGE', { file }, `the file is over the limit of ${MAX_MEGABYTES} MB. Split it up.`)
  }
  rejectStandIn(bytes, file)
  const text = withoutPadding(decodeText(bytes)).replace(/\r(?!\n)/g, '\n')
  // oxlint-disable-next-line no-control-regex
  const control = text.search(/[\0-\x08\x0e-\x19]/)
  if (control < 0) return text
  throw fileError(
    'FILE_IS_BINARY',
    { file, line: lineAt(text, control) },
    `found binary data (control character ${text.charCodeAt(control)}), but ${format} is text. Unpack the file if it is compressed, or export it as ${format}.`,
  )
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
