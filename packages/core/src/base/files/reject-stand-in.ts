import { fileError } from './file-error.js'

/** How much of a file is looked at. It leaves room for comments ahead of a page's first tag. */
const START_BYTES = 2048
const HTML_START = /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html|head|body|title|meta|script|h1|div|pre|p)[\s>]/i

/** Throws if the bytes are what commonly arrives in place of an asset: an HTML page or a Git LFS pointer. */
export function rejectStandIn(bytes: Uint8Array, file: string | undefined): void {
  // Both start in ASCII, so it does not matter what other bytes decode to.
  const start = new TextDecoder().decode(bytes.subarray(0, START_BYTES)).replace(/<!--.*?-->/gs, '')
  if (HTML_START.test(start)) {
    throw fileError(
      'FILE_IS_HTML',
      { file, line: 1 },
      'this is an HTML page, not the file. Servers answer with one when a file is missing: check the URL and its letter case.',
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
