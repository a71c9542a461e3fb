import { Color, Matrix3, Quaternion, Vector3 } from 'three'
import { AUTOMATIC, type Range } from '#core/features/particles/particle-fields.js'
import type { ParticleSettings } from '#core/features/particles/particle-settings.js'
import type { Colors } from '../../engine.js'
import { POSITION, type ParticleSource } from './particle-source.js'
import { PARTICLE_SIZE, type ParticleBuffer } from './particle-buffer.js'

const DEFAULT_SPEED: Range = { min: 1, max: 2 }
const DEFAULT_SIZE: Range = { min: 0.15, max: 0.3 }
const STREAM_SPREAD = 0.4
const TURN = 2 * Math.PI

/** How the shader knows each shape, and an image with crisp pixels. */
const SHAPE_CODES = { dot: 0, square: 1, paper: 2 } as const
const CRISP = 4

const within = ({ min, max }: Range, share: number): number => min + (max - min) * share

/**
 * Writes the birth records of new particles, as the vertex shader reads them. It has random numbers of its own, so that
 * it never changes the world's.
 */
export class ParticleSpawner {
  /** Where its random numbers have got to. With the same one, `write` makes the same particles. */
  seed = 0x9e3779b9 | 0
  #settings!: ParticleSettings
  #source!: ParticleSource
  #isFlat = false
  #unit = 1
  #spread = 0
  /** The direction of launch: `#heading` as an angle on the XY plane, and `#aim` as a turn from +Z. */
  #heading = 0
  readonly #aim = new Quaternion()
  readonly #forward = new Vector3(0, 0, 1)
  readonly #axes = new Matrix3()
  readonly #vector = new Vector3()
  readonly #color = new Color()

  constructor(private readonly colors: Colors) {}

  /** Sets what the next `write` makes. `unit` scales the default sizes and speeds. */
  prepare(settings: ParticleSettings, source: ParticleSource, isFlat: boolean, unit: number, isStream: boolean): void {
    this.#settings = settings
    this.#source = source
    this.#isFlat = isFlat
    this.#unit = unit
    const direction = this.#vector.copy(settings.direction).applyMatrix3(this.#axes.fromArray(source.matrix))
    const defaultSpread = isStream ? STREAM_SPREAD : Math.PI
    const spread = settings.spread === AUTOMATIC ? defaultSpread : settings.spread
    const isAimless = direction.lengthSq() === 0
    this.#spread = isAimless ? Math.PI : Math.min(spread, Math.PI)
    this.#heading = Math.atan2(direction.y, direction.x)
    this.#aim.setFromUnitVectors(this.#forward, isAimless ? this.#forward : direction.normalize())
  }

  /** Appends `count` particles, the first born at the time `first` and the others `interval` seconds apart. */
  write(buffer: ParticleBuffer, count: number, first: number, interval: number, now: number): void {
    const { array } = buffer
    const { lifetime, gravity, drag } = this.#settings
    const { since, scope } = this.#source
    for (let i = 0; i < count; i++) {
      const at = buffer.count * PARTICLE_SIZE
      const time = Math.min(first + i * interval, now)
      const life = within(lifetime, this.#random())
      this.#place(interval > 0 && now > since ? (time - since) / (now - since) : 1).toArray(array, at)
      array[at + 3] = time - buffer.epoch
      this.#launch().toArray(array, at + 4)
      array[at + 7] = life
      this.#vector.set(gravity.x, gravity.y, this.#isFlat ? 0 : gravity.z).toArray(array, at + 8)
      array[at + 11] = drag
      this.#writeLook(array, at + 12)
      buffer.scopes[buffer.count++] = scope
      buffer.endsAt = Math.max(buffer.endsAt, time + life)
    }
  }

  /** A random point of birth. `progress` is how far along its path the source was, from 0 to 1. */
  #place(progress: number): Vector3 {
    const { spawnSize, spawnRadius } = this.#settings
    const { previousPosition: from, matrix } = this.#source
    const point = this.#vector.setScalar(0)
    if (spawnRadius > 0) {
      do point.set(this.#signed(), this.#signed(), this.#isFlat ? 0 : this.#signed())
      while (point.lengthSq() > 1)
      point.multiplyScalar(spawnRadius)
    }
    point.x += (spawnSize.x * this.#signed()) / 2
    point.y += (spawnSize.y * this.#signed()) / 2
    point.z += (spawnSize.z * this.#signed()) / 2
    point.applyMatrix3(this.#axes)
    if (this.#isFlat) point.z = 0
    point.x += from.x + (matrix[POSITION] - from.x) * progress
    point.y += from.y + (matrix[POSITION + 1] - from.y) * progress
    point.z += from.z + (matrix[POSITION + 2] - from.z) * progress
    return point
  }

  /** A random velocity. */
  #launch(): Vector3 {
    const velocity = this.#vector
    if (this.#isFlat) {
      const angle = this.#heading + this.#spread * this.#signed()
      velocity.set(Math.cos(angle), Math.sin(angle), 0)
    } else {
      // A uniform distance along the cone's axis spreads directions evenly over its cap.
      const along = 1 - this.#random() * (1 - Math.cos(this.#spread))
      const across = Math.sqrt(1 - along * along)
      const angle = TURN * this.#random()
      velocity.set(across * Math.cos(angle), across * Math.sin(angle), along).applyQuaternion(this.#aim)
    }
    return velocity.multiplyScalar(this.#length(this.#settings.speed, DEFAULT_SPEED, this.#random()))
  }

  #writeLook(array: Float32Array, at: number): void {
    const settings = this.#settings
    const { endSize, spin, colors, shape } = settings
    const sizeShare = this.#random()
    const size = this.#length(settings.size, DEFAULT_SIZE, sizeShare)
    const color = colors.length > 0 ? colors[Math.floor(this.#random() * colors.length)] : settings.color
    array[at] = size
    array[at + 1] = endSize.min === AUTOMATIC ? size : within(endSize, sizeShare)
    array[at + 2] = spin.min === 0 && spin.max === 0 ? 0 : TURN * this.#random()
    array[at + 3] = within(spin, this.#random())
    this.#writePaint(array, at + 4, color, settings.opacity)
    this.#writePaint(array, at + 8, settings.endColor || color, settings.endOpacity)
    array[at + 12] = settings.fadeIn
    array[at + 13] = settings.stretch
    array[at + 14] = settings.intensity
    array[at + 15] = SHAPE_CODES[shape] + (settings.smooth ? 0 : CRISP)
  }

  /** In sRGB, so that a fade passes through the colours that a paint program would show. */
  #writePaint(array: Float32Array, at: number, css: string, opacity: number): void {
    this.#color.copyLinearToSRGB(this.colors.parse(css)).toArray(array, at)
    array[at + 3] = opacity
  }

  /** A size or a speed from `range`, or from the scaled `fallback` where that is automatic. */
  #length(range: Range, fallback: Range, share: number): number {
    return range.min === AUTOMATIC ? within(fallback, share) * this.#unit : within(range, share)
  }

  /** From -1 to 1. */
  #signed(): number {
    return this.#random() * 2 - 1
  }

  /** From 0 up to 1, by xorshift. */
  #random(): number {
    this.seed ^= this.seed << 13
    this.seed ^= this.seed >>> 17
    this.seed ^= this.seed << 5
    return (this.seed >>> 0) / 2 ** 32
  }
}
