import { fileError } from './file-error.js'

/** What a parser was given, as bytes. Throws if it is anything else. */
export function toBytes(source: Uint8Array | ArrayBuffer, file: string | undefined): Uint8Array {
  // No `instanceof`: under jsdom, bytes come from another realm.
  if (ArrayBuffer.isView(source)) return source
  if (source?.byteLength !== undefined) return new Uint8Array(source)
  throw fileError('FILE_NOT_BYTES', { file }, `expected a Uint8Array or an ArrayBuffer, but got ${typeof source}.`)
}
