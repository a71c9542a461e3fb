import { InstanceBuffer } from '../../engine.js'

/** The most particles that one batch is sure to keep. Beyond it the oldest make way. */
export const MAX_PARTICLES = 65_536

const FIRST_CAPACITY = 256

/** More than `MAX_PARTICLES`, so that a full batch is not compacted for every birth. */
const MAX_CAPACITY = 73_728

/** The shader attributes of a birth record, of four floats each. The vertex shader says what they hold. */
export const ATTRIBUTES: readonly string[] = ['birth', 'launch', 'forces', 'body', 'startPaint', 'endPaint', 'style']
/** The floats in a record, and where two of them are. */
export const PARTICLE_SIZE = 28
const BORN_AT = 3
const LIFETIME = 7

/** A buffer that gets new particles is compacted after this many seconds, which keeps its times exact in 32 bits. */
const COMPACT_INTERVAL = 8

/** Birth records, oldest first. Each is written once, and those of the dead are removed now and then. */
export class ParticleBuffer {
  readonly records = new InstanceBuffer(PARTICLE_SIZE, FIRST_CAPACITY)
  /** For each record, the scope of the `<Scene>` that it ends with. Its length is the buffer's capacity. */
  scopes = new Int32Array(FIRST_CAPACITY)
  count = 0
  /** The births since the last `flush`. */
  bornInFrame = 0
  /** The time that the records' times count from, in seconds. */
  epoch = 0
  /** When the last particle dies. */
  endsAt = -Infinity

  /** Replaced as the buffer grows. */
  get array(): Float32Array {
    return this.records.array
  }

  /** Makes room for `wanted` more records, at most `MAX_PARTICLES`, which the caller then appends. */
  reserve(wanted: number, now: number): void {
    this.bornInFrame += wanted
    const fits = this.count + wanted <= this.scopes.length
    if (this.count === 0 || !fits || now - this.epoch >= COMPACT_INTERVAL) this.#makeRoom(wanted, now)
    this.records.noteWrittenRange(this.count, this.count + wanted)
  }

  /**
   * Removes the dead, and with `openScopes` the particles of the scenes that have closed. Times then count from `now`.
   */
  compact(now: number, openScopes?: readonly number[]): void {
    const { array, scopes, count } = this
    const elapsed = now - this.epoch
    this.epoch = now
    this.endsAt = -Infinity
    this.count = 0
    for (let i = 0; i < count; i++) {
      const at = i * PARTICLE_SIZE
      const bornAt = array[at + BORN_AT] - elapsed
      const left = bornAt + array[at + LIFETIME]
      if (left <= 0 || (openScopes && scopes[i] !== 0 && !openScopes.includes(scopes[i]))) continue
      array[at + BORN_AT] = bornAt
      this.endsAt = Math.max(this.endsAt, now + left)
      if (i > this.count) array.copyWithin(this.count * PARTICLE_SIZE, at, at + PARTICLE_SIZE)
      scopes[this.count++] = scopes[i]
    }
    this.records.noteWrittenRange(0, this.count)
  }

  /** Fills an empty buffer with another's particles. */
  copy(other: ParticleBuffer): void {
    const count = Math.min(other.count, MAX_PARTICLES)
    const first = other.count - count
    this.reserve(count, other.epoch)
    this.array.set(other.array.subarray(first * PARTICLE_SIZE, other.count * PARTICLE_SIZE))
    this.scopes.set(other.scopes.subarray(first, other.count))
    this.count = count
    this.bornInFrame = 0
    this.endsAt = other.endsAt
  }

  /** Ends the frame, and tells three.js to upload what is new. */
  flush(): void {
    this.bornInFrame = 0
    this.records.flush()
  }

  /** Compacts, grows if the buffer would still be half full, and drops the oldest beyond `MAX_PARTICLES`. */
  #makeRoom(wanted: number, now: number): void {
    this.compact(now)
    const { count, scopes } = this
    if (count + wanted > scopes.length / 2 && scopes.length < MAX_CAPACITY) {
      this.scopes = new Int32Array(Math.min(MAX_CAPACITY, (count + wanted) * 4))
      this.scopes.set(scopes)
      this.records.grow(this.scopes.length)
    }
    const dropped = count + wanted - MAX_PARTICLES
    if (dropped <= 0) return
    this.array.copyWithin(0, dropped * PARTICLE_SIZE, count * PARTICLE_SIZE)
    this.scopes.copyWithin(0, dropped, count)
    this.count -= dropped
  }
}
