/** Unpacks `packed`, handing over the result in pieces. `size` is the length that is expected. */
export type Decompress = (packed: Uint8Array, size: number, onData: (piece: Uint8Array) => void) => void

/** Deflate grows about a thousandfold at most, so one step cannot overshoot by more than about 4 MB. */
const INFLATE_STEP = 4096
const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd]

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
 * The decoder allocates whatever window a frame's header asks for, up to 2 GB, and moves it once for each block. This
 * gives the first frame, the only one that Tiled writes, with a header whose window just holds `size` bytes.
 */
function withBoundedWindow(packed: Uint8Array, size: number): Uint8Array {
  if (ZSTD_MAGIC.some((byte, at) => packed[at] !== byte)) throw new Error('No zstd header')
  const singleSegment = (packed[4] >> 5) & 1
  const start = 6 - singleSegment + [0, 1, 2, 4][packed[4] & 3] + [singleSegment, 2, 4, 8][packed[4] >> 6]
  let end = start
  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    if (end + 3 > packed.length || blocks > 16 + size / 4096) throw new Error('No last zstd block')
    const header = packed[end] | (packed[end + 1] << 8) | (packed[end + 2] << 16)
    const isOneRepeatedByte = ((header >> 1) & 3) === 1
    end += 3 + (isOneRepeatedByte ? 1 : header >> 3)
    isLast = (header & 1) === 1
  }
  if (end > packed.length) throw new Error('A zstd block is cut short')
  const frame = new Uint8Array(6 + end - start)
  frame.set([...ZSTD_MAGIC, 0, Math.max(0, Math.ceil(Math.log2(size + 1)) - 10) << 3])
  frame.set(packed.subarray(start, end), 6)
  return frame
}
