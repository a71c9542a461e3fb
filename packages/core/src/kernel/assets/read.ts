import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import { fileError } from '../../base/files/file-error.js'

/** Far above any asset that a browser game ships. */
const MAX_FILE_BYTES = 1024 * 1024 * 1024

/** The default `read`. */
export async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url)
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim())
  if (Number(response.headers.get('content-length')) > MAX_FILE_BYTES) {
    await response.body?.cancel()
    throw new PlaysetError(
      'FILE_TOO_LARGE',
      `${url} is over the limit of 1 GiB for one file. Split it into smaller files.`,
      { url },
    )
  }
  return response.arrayBuffer()
}

/**
 * Anything that a load threw, as an error that names the file. A `PlaysetError` keeps its code and message. `kind` is
 * what to call the file: "model", "image".
 */
export function loadError(kind: string, url: string, thrown: unknown): PlaysetError {
  if (thrown instanceof PlaysetError) {
    const { code, message, entity } = thrown
    return thrown.url === undefined ? fileError(code, { file: url }, message, { entity, cause: thrown }) : thrown
  }
  const reason = messageOf(thrown).replace(/\.$/, '')
  const message = `The ${kind} ${url} could not be loaded: ${reason}. Check the URL, and that the file is served and undamaged.`
  return new PlaysetError('ASSET_FAILED', message, { url, cause: thrown })
}
