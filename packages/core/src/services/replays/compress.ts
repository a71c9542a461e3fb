// A binary arithmetic coder that learns each bit's odds from the two bytes before it. It packs lists of numbers well,
// and needs no library, so that recording and playing have nothing to wait for.

/** Odds are out of this. */
const CERTAIN = 4096
/** They never come closer to certainty than 15 in 4096, so nothing shrinks by more than this. */
export const MAX_RATIO = 200

/** The range of codes that the bits so far leave open, which both directions narrow alike. */
class Range {
  low = 0
  high = 0xff_ff_ff_ff
  readonly #odds = new Uint16Array(1 << 20).fill(CERTAIN / 2)
  /** The bits of this byte so far, after a leading 1. */
  #partial = 1
  #context = 0
  lastByte = 0

  /** Codes up to this one mean a 1. */
  get middle(): number {
    return this.low + ((this.high - this.low) >>> 12) * this.#odds[this.#context | this.#partial]
  }

  narrow(bit: number, middle: number): void {
    const at = this.#context | this.#partial
    if (bit) this.high = middle
    else this.low = middle + 1
    this.#odds[at] += bit ? (CERTAIN - this.#odds[at]) >> 4 : -(this.#odds[at] >> 4)
    this.#partial = this.#partial * 2 + bit
    if (this.#partial < 256) return
    const byte = this.#partial & 255
    this.#context = ((this.lastByte & 15) << 16) | (byte << 8)
    this.lastByte = byte
    this.#partial = 1
  }

  /** Whether all open codes start with the same byte. */
  get isSettled(): boolean {
    return (this.low ^ this.high) >>> 24 === 0
  }

  /** Drops that byte, and gives it. */
  shift(): number {
    const byte = this.high >>> 24
    this.low = (this.low << 8) >>> 0
    this.high = ((this.high << 8) | 255) >>> 0
    return byte
  }
}

export function compress(bytes: Uint8Array): Uint8Array {
  const range = new Range()
  let packed = new Uint8Array(1024)
  let length = 0
  for (const byte of bytes) {
    // A bit settles four bytes at most.
    if (length + 40 > packed.length) {
      const grown = new Uint8Array(packed.length * 2)
      grown.set(packed)
      packed = grown
    }
    for (let place = 7; place >= 0; place--) {
      range.narrow((byte >> place) & 1, range.middle)
      while (range.isSettled) packed[length++] = range.shift()
    }
  }
  for (let i = 0; i < 4; i++) packed[length++] = range.shift()
  return packed.subarray(0, length)
}

/** Throws if `packed` holds fewer than `size` bytes. */
export function decompress(packed: Uint8Array, size: number): Uint8Array {
  const range = new Range()
  const bytes = new Uint8Array(size)
  let code = 0
  let at = 0
  while (at < 4) code = code * 256 + packed[at++]
  for (let i = 0; i < size; i++) {
    for (let place = 0; place < 8; place++) {
      const { middle } = range
      range.narrow(code <= middle ? 1 : 0, middle)
      for (; range.isSettled; range.shift()) code = ((code << 8) | packed[at++]) >>> 0
    }
    if (at > packed.length) throw new Error('The packed data ends early')
    bytes[i] = range.lastByte
  }
  return bytes
}
