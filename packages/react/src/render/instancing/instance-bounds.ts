import { Box3, type Sphere } from 'three'

/** A box round the origins of a batch's instances, and the most that any stretches its model. Both only grow. */
export class InstanceBounds {
  stretchSquared = 0
  readonly #origins = new Box3()

  /** Takes in the origins of the first `count` 4 × 4 matrices. */
  includeOrigins(matrices: Float32Array, count: number): void {
    const { min, max } = this.#origins
    for (let at = 12; at < count * 16; at += 16) {
      // Comparisons, which pass over a NaN where Math.min would spread it to the whole batch.
      const x = matrices[at]
      const y = matrices[at + 1]
      const z = matrices[at + 2]
      if (x < min.x) min.x = x
      if (x > max.x) max.x = x
      if (y < min.y) min.y = y
      if (y > max.y) max.y = y
      if (z < min.z) min.z = z
      if (z > max.z) max.z = z
    }
  }

  /** Starts afresh from the first `count` matrices. */
  measure(matrices: Float32Array, count: number): void {
    this.#origins.makeEmpty()
    this.includeOrigins(matrices, count)
    this.stretchSquared = 0
    for (let at = 0; at < count * 16; at += 16) {
      let sum = 0
      for (let i = at; i < at + 11; i++) sum += matrices[i] * matrices[i]
      if (sum > this.stretchSquared) this.stretchSquared = sum
    }
  }

  toSphere(modelRadius: number, sphere: Sphere): void {
    this.#origins.getBoundingSphere(sphere).radius += Math.sqrt(this.stretchSquared) * modelRadius
  }
}
