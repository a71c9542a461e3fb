import { cos, sin, type Quat, type Vec3 } from '../../engine.js'

export const UP: Readonly<Vec3> = { x: 0, y: 1, z: 0 }

export const vectorAt = (values: ArrayLike<number>, at: number): Vec3 => ({
  x: values[at],
  y: values[at + 1],
  z: values[at + 2],
})

export const scaled = ({ x, y, z }: Vec3, by: number): Vec3 => ({ x: x * by, y: y * by, z: z * by })

/** `a` plus `times` times `b`. */
export const sum = (a: Vec3, b: Vec3, times: number = 1): Vec3 => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
  z: a.z + b.z * times,
})

export const difference = (a: Vec3, b: Vec3): Vec3 => sum(a, b, -1)

export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z

export const cross = (a: Vec3, b: Vec3): Vec3 => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
})

export const lengthOf = (vector: Vec3): number => Math.sqrt(dot(vector, vector))

/** A vector of no length stays so. */
export const unit = (vector: Vec3): Vec3 => scaled(vector, 1 / (lengthOf(vector) || 1))

/** The part of a vector that is at right angles to a unit axis. */
export const across = (vector: Vec3, axis: Vec3): Vec3 => sum(vector, axis, -dot(vector, axis))

/** A direction, taken through the matrix at `at`. */
export function transformed(m: Float64Array, at: number, { x, y, z }: Vec3): Vec3 {
  return sum(sum(scaled(vectorAt(m, at), x), vectorAt(m, at + 3), y), vectorAt(m, at + 6), z)
}

export function turnAbout(axis: Vec3, radians: number): Quat {
  return { ...scaled(axis, sin(radians / 2)), w: cos(radians / 2) }
}

/** The shortest turn from one direction to another. It is not of unit length. */
export function turnBetween(from: Vec3, to: Vec3): Quat {
  const lengths = lengthOf(from) * lengthOf(to)
  const w = lengths + dot(from, to)
  if (lengths === 0) return { x: 0, y: 0, z: 0, w: 1 }
  if (w > lengths * 1e-12) return { ...cross(from, to), w }
  return { ...cross(from, Math.abs(from.y) < Math.abs(from.x) + Math.abs(from.z) ? UP : { x: 1, y: 0, z: 0 }), w: 0 }
}

/** The same angle between -π and π. */
export const wrapped = (radians: number): number => radians - Math.round(radians / (2 * Math.PI)) * 2 * Math.PI
