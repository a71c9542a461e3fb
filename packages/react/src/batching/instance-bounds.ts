import type { Sphere } from 'three'

/** A box round the origins of a batch's instances, and the most that any of them stretches its model. It only grows. */
export class InstanceBounds {
  /** min xyz, max xyz, then the stretch squared. */
  readonly #extents = new Float64Array(7)

  constructor() {
    this.reset()
  }

  reset(): void {
    this.#extents.fill(Infinity, 0, 3).fill(-Infinity, 3, 6).fill(0, 6)
  }

  /** Takes in the 4 × 4 matrix at `at`. */
  include(m: Float32Array, at: number): void {
    const extents = this.#extents
    let stretch = 0
    for (let axis = 0; axis < 3; axis++) {
      const origin = m[at + 12 + axis]
      if (origin < extents[axis]) extents[axis] = origin
      if (origin > extents[axis + 3]) extents[axis + 3] = origin
      // The sum of all squares bounds the stretch in any direction, shear included.
      const column = at + axis * 4
      stretch += m[column] * m[column] + m[column + 1] * m[column + 1] + m[column + 2] * m[column + 2]
    }
    if (stretch > extents[6]) extents[6] = stretch
  }

  toSphere(modelRadius: number, sphere: Sphere): void {
    const extents = this.#extents
    const x = (extents[3] - extents[0]) / 2
    const y = (extents[4] - extents[1]) / 2
    const z = (extents[5] - extents[2]) / 2
    sphere.center.set(extents[0] + x, extents[1] + y, extents[2] + z)
    sphere.radius = Math.sqrt(x * x + y * y + z * z) + Math.sqrt(extents[6]) * modelRadius
  }
}
