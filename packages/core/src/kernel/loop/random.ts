/** A seeded generator (Chris Doty-Humphrey's sfc32), whose whole state is four integers. */
export class Random {
  readonly state = new Int32Array(4)

  constructor(seed: number | string) {
    const text = String(seed)
    for (let i = 0; i < text.length; i++) {
      this.state[i % 3] ^= Math.imul(text.charCodeAt(i) + 1, 0x9e3779b1)
      this.next()
    }
    // Close seeds give close states until these are mixed.
    for (let i = 0; i < 16; i++) this.next()
  }

  /** At least 0 and below 1. */
  next(): number {
    const { state } = this
    const result = (state[0] + state[1] + state[3]++) | 0
    state[0] = state[1] ^ (state[1] >>> 9)
    state[1] = state[2] + (state[2] << 3)
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result
    return (result >>> 0) / 2 ** 32
  }
}
