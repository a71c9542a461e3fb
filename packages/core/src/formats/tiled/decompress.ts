import { log2 } from '../../base/math/powers.js'

/** Unpacks `packed`, handing over the result in pieces. `size` is the length that is expected. */
export type Decompress = (packed: Uint8Array, size: number, onData: (piece: Uint8Array) => void) => void

/**
 * How many bytes are inflated at a time. Deflate expands data about a thousandfold at most, so data that is too long is
 * noticed within about 4 MB.
 */
const INFLATE_STEP = 4096
const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd]
const ZSTD_BLOCK_HEADER_SIZE = 3

/** Fetches the library for one kind of compression. */
export async function importDecompress(compression: 'zlib' | 'gzip' | 'zstd'): Promise<Decompress> {
  if (compression === 'zstd') {
    const { Decompress } = await import('fzstd')
    return (packed, size, onData) => new Decompress(onData).push(withBoundedWindow(packed, size), true)
  }
  const { Gunzip, Unzlib } = await import('fflate')
  return (packed, _size, onData) => {
    const stream = compression === 'gzip' ? new Gunzip(onData) : new Unzlib(onData)
    for (let at = 0; at < packed.length; at += INFLATE_STEP) {
      stream.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length)
    }
  }
}

/**
 * The first zstd frame, which is the only one that Tiled writes, with a new header whose window just holds `size`
 * bytes. The decoder allocates whatever window a header asks for, up to 2 GB, and moves it once for each block.
 */
function withBoundedWindow(packed: Uint8Array, size: number): Uint8Array {
  const start = zstdHeaderSize(packed)
  const end = zstdBlocksEnd(packed, start, size)
  // A window holds 2 ** (10 + exponent) bytes.
  const windowExponent = Math.max(0, Math.ceil(log2(size + 1)) - 10)
  const noFlags = 0
  const header = [...ZSTD_MAGIC, noFlags, windowExponent << 3]
  const frame = new Uint8Array(header.length + end - start)
  frame.set(header)
  frame.set(packed.subarray(start, end), header.length)
  return frame
}

/** A frame's header is the magic number, a byte of flags, and three fields whose sizes the flags give. */
function zstdHeaderSize(packed: Uint8Array): number {
  if (ZSTD_MAGIC.some((byte, at) => packed[at] !== byte)) throw new Error('The data does not start with a zstd header.')
  const flags = packed[ZSTD_MAGIC.length]
  const isSingleSegment = ((flags >> 5) & 1) === 1
  const windowBytes = isSingleSegment ? 0 : 1
  const dictionaryBytes = [0, 1, 2, 4][flags & 3]
  const contentSizeBytes = [isSingleSegment ? 1 : 0, 2, 4, 8][flags >> 6]
  return ZSTD_MAGIC.length + 1 + windowBytes + dictionaryBytes + contentSizeBytes
}

/** Where a frame's last block ends. Throws if there are far more blocks than `size` bytes of content need. */
function zstdBlocksEnd(packed: Uint8Array, start: number, size: number): number {
  const maxBlocks = 16 + size / 4096
  let end = start
  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    if (end + ZSTD_BLOCK_HEADER_SIZE > packed.length || blocks > maxBlocks) {
      throw new Error('The zstd data has no last block.')
    }
    const header = packed[end] | (packed[end + 1] << 8) | (packed[end + 2] << 16)
    const isOneRepeatedByte = ((header >> 1) & 3) === 1
    end += ZSTD_BLOCK_HEADER_SIZE + (isOneRepeatedByte ? 1 : header >> 3)
    isLast = (header & 1) === 1
  }
  if (end > packed.length) throw new Error('The last block of the zstd data is cut short.')
  return end
}
