import { dot, plus, scaled, vectorAt, type Vec3 } from '../../engine.js'

export const UP: Readonly<Vec3> = { x: 0, y: 1, z: 0 }

/** The part of a vector that is at right angles to a unit axis. */
export const across = (vector: Vec3, axis: Vec3): Vec3 => plus(vector, axis, -dot(vector, axis))

/** A direction, taken through the matrix at `at`. */
export function transformed(m: Float64Array, at: number, { x, y, z }: Vec3): Vec3 {
  return plus(plus(scaled(vectorAt(m, at), x), vectorAt(m, at + 3), y), vectorAt(m, at + 6), z)
}
