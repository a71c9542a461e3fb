import type { Quat, Vec3 } from '../../../engine.js'
import { vector } from './vectors.js'

/** Saved in place of a Rapier handle where there is none. */
export const NO_HANDLE = -1

/** Writes many small records as one typed array, which a snapshot stores far faster than JSON. */
export class NumberWriter {
  readonly #numbers: number[] = []

  put(...values: (number | boolean)[]): void {
    for (const value of values) this.#numbers.push(Number(value))
  }

  vector({ x, y, z }: Vec3): void {
    this.#numbers.push(x, y, z)
  }

  quaternion({ x, y, z, w }: Quat): void {
    this.#numbers.push(x, y, z, w)
  }

  list(values: Iterable<number> & { readonly length: number }): void {
    this.#numbers.push(values.length)
    for (const value of values) this.#numbers.push(value)
  }

  finish(): Float64Array {
    return new Float64Array(this.#numbers)
  }
}

/** Reads back, in the same order, what a `NumberWriter` was given. */
export class NumberReader {
  #at = 0

  constructor(private readonly numbers: Float64Array) {}

  get hasMore(): boolean {
    return this.#at < this.numbers.length
  }

  number(): number {
    if (!this.hasMore) throw new Error('its physics ends early. Use another copy of the save.')
    return this.numbers[this.#at++]
  }

  flag(): boolean {
    return this.number() !== 0
  }

  vector(): Vec3 {
    return vector(this.number(), this.number(), this.number())
  }

  quaternion(): Quat {
    return { x: this.number(), y: this.number(), z: this.number(), w: this.number() }
  }

  list(): Float64Array {
    const length = Math.max(0, this.number())
    this.#at += length
    return this.numbers.slice(this.#at - length, this.#at)
  }
}

/** Looks a saved handle up in Rapier. */
export function rapierObject<Found extends { readonly handle: number }>(
  handle: number,
  set: { get(handle: number): Found | null },
): Found | undefined {
  if (handle === NO_HANDLE) return undefined
  const found = set.get(handle)
  // Rapier checks only a handle's slot, and not its generation.
  if (found?.handle !== handle)
    throw new Error('its physics names a body or collider that Rapier does not have. Use another copy of the save.')
  return found
}
