import { PlaysetError } from '../errors/playset-error.js'

/** What was given as a file's content, as bytes. Throws if it is anything else. */
export function toBytes(source: Uint8Array | ArrayBuffer, url: string | undefined): Uint8Array {
  // No `instanceof`: in jsdom and in frames, bytes come from another realm.
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
  if (source?.byteLength >= 0) return new Uint8Array(source)
  const message = `${url ?? 'Unnamed file'}: expected a Uint8Array or an ArrayBuffer, but got ${typeof source}. Give the file's bytes, as from response.arrayBuffer().`
  throw new PlaysetError('FILE_NOT_BYTES', message, { url })
}
