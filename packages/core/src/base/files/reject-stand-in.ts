import { PlaysetError } from '../errors/playset-error.js'
import { fileError } from './file-error.js'
import { relativeUrlAdvice, rootUrlAdvice } from './url-advice.js'

/** How much of a file is looked at. It leaves room for comments ahead of a page's first tag. */
const START_BYTES = 2048
const HTML_START = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html|head|body|title|meta|script|h1|div|pre|p)[\s>]/i

/**
 * Throws if the bytes are what commonly arrives in place of an asset: a Git LFS pointer, or an HTML page where none is
 * expected. The `read` of `defineAsset` does so by itself.
 */
export function rejectStandIn(bytes: Uint8Array, file: string | undefined, acceptsHtml: boolean = false): void {
  // Both start in ASCII, so it does not matter what other bytes decode to.
  const start = new TextDecoder().decode(bytes.subarray(0, START_BYTES)).replace(/<!--.*?-->/gs, '')
  if (!acceptsHtml && HTML_START.test(start)) {
    const advice = file ? rootUrlAdvice(file) + relativeUrlAdvice(file) : ''
    throw fileError(
      'FILE_IS_HTML',
      { file, line: 1 },
      `this is an HTML page, not the file. Servers answer with one when a file is missing: check the URL and its letter case.${advice}`,
    )
  }
  if (start.startsWith('version https://git-lfs')) {
    throw fileError(
      'FILE_IS_LFS_POINTER',
      { file, line: 1 },
      'this is a Git LFS pointer, not the file. Run `git lfs pull`.',
    )
  }
}

/** Whether `rejectStandIn` threw this. It says more than that a file could not be read, so parsers pass it on. */
export function isStandInError(thrown: unknown): boolean {
  return thrown instanceof PlaysetError && (thrown.code === 'FILE_IS_HTML' || thrown.code === 'FILE_IS_LFS_POINTER')
}
