import { messageOf, PlaysetError } from '../../base/errors/playset-error.js'
import { fileError } from '../../base/files/file-error.js'
import { readCounted, type Download } from './download.js'
import { rootUrlAdvice } from '../../base/files/url-advice.js'
import { noteFinalUrl, placesOf } from '../../base/files/redirects.js'

/** Far above any asset that a browser game ships. */
const MAX_FILE_BYTES = 1024 * 1024 * 1024

/** A server's answer that says to try again later, as opposed to one that says that the file is not there. */
class ServerBusyError extends Error {}

/** Whether a `read` that threw this may work next time. `fetch` rejects with a `TypeError` when the connection fails. */
export function isInterruption(thrown: unknown): boolean {
  return thrown instanceof TypeError || thrown instanceof ServerBusyError
}

/** Whether `import()` threw this because a chunk of code did not arrive. Browsers tell that only by the message. */
export function isFailedImport(thrown: unknown): boolean {
  return thrown instanceof TypeError && /dynamically imported module|module script failed/i.test(thrown.message)
}

/** Asks for a file at one of its places. Rejects unless the server has it. */
async function fetchAt(url: string, place: string): Promise<Response> {
  const response = await fetch(place)
  if (response.ok) return response
  const { status, statusText } = response
  const reason = `the server answered ${status} ${statusText}`.trim() + (place === url ? '' : ` for ${place}`)
  if (status >= 500 || status === 408 || status === 429) throw new ServerBusyError(reason)
  // Hosts that keep their files in a storage bucket answer 403 for one that is missing.
  const advice = status === 404 || status === 403 ? rootUrlAdvice(place) : ''
  throw new Error(advice ? `${reason}.${advice}` : reason)
}

/** Asks for a file at each place where it may be, and notes where it came from. Rejects with the first failure. */
async function fetchFile(url: string): Promise<Response> {
  const places = placesOf(url)
  const failures: unknown[] = []
  for (const place of places) {
    try {
      const response = await fetchAt(url, place)
      // Some servers answer for a missing file with their page.
      if (place !== places.at(-1) && response.headers.get('content-type')?.startsWith('text/html')) continue
      noteFinalUrl(url, response.redirected || place !== url ? response.url : undefined)
      return response
    } catch (thrown) {
      failures.push(thrown)
    }
  }
  throw failures[0]
}

/** The default `read`. */
export async function fetchBytes(url: string, download?: Download): Promise<ArrayBuffer> {
  const response = await fetchFile(url)
  if (Number(response.headers.get('content-length')) > MAX_FILE_BYTES) {
    await response.body?.cancel()
    throw new PlaysetError(
      'FILE_TOO_LARGE',
      `${url} is over the limit of 1 GiB for one file. Split it into smaller files.`,
      { url },
    )
  }
  return download ? readCounted(response, download) : response.arrayBuffer()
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
