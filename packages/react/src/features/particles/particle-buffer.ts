import { DynamicDrawUsage, InstancedInterleavedBuffer } from 'three'

/** The most that one batch is sure to keep. Beyond it the oldest make way. */
export const MAX_PARTICLES = 65_536

/** With some slack, so that a full batch is not swept for every birth. */
const MAX_CAPACITY = 73_728

/** Four floats each. `Births` writes them, and the shader says what they hold. */
export const ATTRIBUTES: readonly string[] = ['birth', 'launch', 'forces', 'body', 'startPaint', 'endPaint', 'style']
export const PARTICLE_SIZE = 28
const BORN_AT = 3
const LIFETIME = 7

/** Seconds between sweeps of a busy buffer. They keep its times small enough for 32 bits. */
const SWEEP_INTERVAL = 8

/** Birth records, oldest first. Each is written once; the dead are swept out now and then. */
export class ParticleBuffer {
  count = 0
  bornInFrame = 0
  /** The time that births count from. */
  epoch = 0
  /** When the last one dies. */
  endsAt = -Infinity
  array = new Float32Array(256 * PARTICLE_SIZE)
  scopes = new Int32Array(256)
  /** Replaced as it grows. */
  gpu = this.#newGpuBuffer()
  #uploaded = 0
  readonly #range = { start: 0, count: 0 }

  /** `wanted` is at most `MAX_PARTICLES`. */
  makeRoom(wanted: number, now: number): void {
    this.bornInFrame += wanted
    if (this.count > 0 && this.count + wanted <= this.scopes.length && now - this.epoch < SWEEP_INTERVAL) return
    this.compact(now)
    const { count, array, scopes } = this
    if (count + wanted > scopes.length / 2 && scopes.length < MAX_CAPACITY) {
      this.scopes = new Int32Array(Math.min(MAX_CAPACITY, (count + wanted) * 4))
      this.scopes.set(scopes)
      this.array = new Float32Array(this.scopes.length * PARTICLE_SIZE)
      this.array.set(array)
      this.gpu = this.#newGpuBuffer()
    }
    const dropped = count + wanted - MAX_PARTICLES
    if (dropped <= 0) return
    this.array.copyWithin(0, dropped * PARTICLE_SIZE, count * PARTICLE_SIZE)
    this.scopes.copyWithin(0, dropped, count)
    this.count -= dropped
  }

  /** Drops the dead, and with `openScopes` those of the scenes that have closed. */
  compact(now: number, openScopes?: readonly number[]): void {
    const { array, scopes, count } = this
    const elapsed = now - this.epoch
    this.epoch = now
    this.endsAt = -Infinity
    this.count = this.#uploaded = 0
    for (let i = 0; i < count; i++) {
      const at = i * PARTICLE_SIZE
      const left = (array[at + BORN_AT] -= elapsed) + array[at + LIFETIME]
      if (left <= 0 || (openScopes && scopes[i] !== 0 && !openScopes.includes(scopes[i]))) continue
      this.endsAt = Math.max(this.endsAt, now + left)
      if (i > this.count) array.copyWithin(this.count * PARTICLE_SIZE, at, at + PARTICLE_SIZE)
      scopes[this.count++] = scopes[i]
    }
  }

  /** Tells three to upload what is new. */
  flush(): void {
    this.bornInFrame = 0
    if (this.#uploaded >= this.count) return
    const ranges = this.gpu.updateRanges
    const range = this.#range
    // A range is left over when the last frame was not drawn.
    range.start = Math.min(this.#uploaded * PARTICLE_SIZE, ranges.length > 0 ? range.start : Infinity)
    range.count = this.count * PARTICLE_SIZE - range.start
    ranges[0] = range
    this.gpu.needsUpdate = true
    this.#uploaded = this.count
  }

  #newGpuBuffer(): InstancedInterleavedBuffer {
    return new InstancedInterleavedBuffer(this.array, PARTICLE_SIZE).setUsage(DynamicDrawUsage)
  }
}
