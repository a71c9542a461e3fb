import { messageOf, type PlaysetError } from '../../base/errors/playset-error.js'
import { fileError } from '../../base/files/file-error.js'

/** For a decoder that could not be fetched or started, which is no fault of the file. */
export function decoderError(file: string, method: 'Draco' | 'meshopt', cause: unknown): PlaysetError {
  const fix = "Check the network, and that a Content-Security-Policy has 'wasm-unsafe-eval' in script-src."
  return fileError('ASSET_FAILED', { file }, `the ${method} decoder did not start (${messageOf(cause)}). ${fix}`, {
    cause,
  })
}
