// Making and freeing an object in Rapier's memory costs more than most tests that it is passed to, so these keep
// theirs. What they give is lent until their next call.

import { Cuboid, RotationOps, VectorOps } from '@dimforge/rapier3d-deterministic-compat'
import { NO_TURN, type Quat, type Vec3 } from '../../../engine.js'
import { ZERO } from '../shared/vectors.js'
import type { RawShape } from './geometry-3d.js'

type RawVector = ReturnType<typeof VectorOps.intoRaw>
type RawRotation = ReturnType<typeof RotationOps.intoRaw>

/** A vector in Rapier's memory. */
export class KeptVector {
  readonly #raw = VectorOps.intoRaw(ZERO)

  of({ x, y, z }: Vec3): RawVector {
    const raw = this.#raw
    raw.x = x
    raw.y = y
    raw.z = z
    return raw
  }

  free(): void {
    this.#raw.free()
  }
}

/** A rotation in Rapier's memory. It cannot be written, so it is replaced when it differs. */
export class KeptRotation {
  #raw = RotationOps.intoRaw(NO_TURN)
  readonly #numbers = Float32Array.of(0, 0, 0, 1)

  of(rotation: Quat): RawRotation {
    const numbers = this.#numbers
    const { x, y, z, w } = rotation
    if (holds(numbers, 0, x) && holds(numbers, 1, y) && holds(numbers, 2, z) && holds(numbers, 3, w)) return this.#raw
    numbers[0] = x
    numbers[1] = y
    numbers[2] = z
    numbers[3] = w
    this.#raw.free()
    this.#raw = RotationOps.intoRaw(rotation)
    return this.#raw
  }

  free(): void {
    this.#raw.free()
  }
}

/** A box in Rapier's memory, which is replaced when its size differs. */
export class KeptBox {
  #raw: RawShape | undefined
  readonly #half = new Float32Array(3)

  of({ x, y, z }: Vec3): RawShape {
    const half = this.#half
    if (this.#raw && holds(half, 0, x) && holds(half, 1, y) && holds(half, 2, z)) return this.#raw
    half[0] = x
    half[1] = y
    half[2] = z
    this.#raw?.free()
    this.#raw = new Cuboid(x, y, z).intoRaw()
    return this.#raw
  }

  free(): void {
    this.#raw?.free()
  }
}

/** Whether Rapier would get the same 32 bits from `value` as it has got. */
function holds(numbers: Float32Array, at: number, value: number): boolean {
  return Object.is(numbers[at], Math.fround(value))
}
