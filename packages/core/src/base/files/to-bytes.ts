import { PlaysetError } from '../errors/playset-error.js'

/**
 * A view of a file's content as bytes, without copying. Throws if `source` is neither an array of bytes nor a buffer.
 */
export function toBytes(source: Uint8Array | ArrayBuffer, url: string | undefined): Uint8Array {
  // `instanceof` would fail in jsdom and in iframes, whose arrays have constructors of their own.
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
  if (source?.byteLength >= 0) return new Uint8Array(source)
  const message = `${url ?? 'Unnamed file'}: expected a Uint8Array or an ArrayBuffer, but got ${typeof source}. Give the file's bytes, as from response.arrayBuffer().`
  throw new PlaysetError('FILE_NOT_BYTES', message, { url })
}
