import { gzipSync } from 'node:zlib'

const BLOCK = 512

/**
 * A gzipped ustar archive. It holds no dates or owners, so the same files give the same bytes.
 * @param {[path: string, content: Uint8Array][]} files
 */
export function createTarball(files) {
  const blocks = files.flatMap(([path, content]) => [
    header(path, content.length),
    content,
    Buffer.alloc((BLOCK - (content.length % BLOCK)) % BLOCK),
  ])
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]))
}

/**
 * @param {string} path of at most 155 bytes before its last slash, and 100 after
 * @param {number} size
 */
function header(path, size) {
  const block = Buffer.alloc(BLOCK)
  const slash = path.lastIndexOf('/')
  /** @type {(value: number, offset: number, digits: number) => void} */
  const writeOctal = (value, offset, digits) => void block.write(`${value.toString(8).padStart(digits, '0')}\0`, offset)

  block.write(path.slice(slash + 1), 0, 100)
  writeOctal(0o644, 100, 7) // mode
  writeOctal(0, 108, 7) // owner
  writeOctal(0, 116, 7) // group
  writeOctal(size, 124, 11)
  writeOctal(0, 136, 11) // date
  block.write(' '.repeat(8), 148) // the checksum, as it counts towards itself
  block.write('0', 156) // a plain file
  block.write('ustar\u000000', 257)
  block.write(path.slice(0, slash), 345, 155)
  const checksum = block.reduce((sum, byte) => sum + byte, 0)
  writeOctal(checksum, 148, 6)
  return block
}
