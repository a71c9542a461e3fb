// Arithmetic on plain vectors and quaternions, with the same bits in every engine. Each function gives a new value.

import { cos, sin } from '../../base/math/trigonometry.js'
import type { Quat, Vec3 } from '../ecs/fields.js'

/** The quaternion that turns nothing. */
export const NO_TURN: Readonly<Quat> = { x: 0, y: 0, z: 0, w: 1 }

/** The three numbers at `at`, such as an axis or the translation of a matrix. */
export const vectorAt = (values: ArrayLike<number>, at: number): Vec3 => ({
  x: values[at],
  y: values[at + 1],
  z: values[at + 2],
})

/** `a` plus `times` times `b`. */
export const plus = (a: Vec3, b: Vec3, times: number = 1): Vec3 => ({
  x: a.x + b.x * times,
  y: a.y + b.y * times,
  z: a.z + b.z * times,
})

/** The way from `b` to `a`. */
export const minus = (a: Vec3, b: Vec3): Vec3 => plus(a, b, -1)

/** A vector times a number. No part of the result is -0. */
export const scaled = (a: Vec3, times: number): Vec3 => ({ x: a.x * times + 0, y: a.y * times + 0, z: a.z * times + 0 })

/** The dot product. */
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z

/** The cross product. */
export const cross = (a: Vec3, b: Vec3): Vec3 => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
})

/** The length of a vector. */
export const lengthOf = (a: Vec3): number => Math.sqrt(dot(a, a))

/** A vector at unit length. Zero stays zero. */
export const unit = (a: Vec3): Vec3 => scaled(a, 1 / (lengthOf(a) || 1))

/** A vector turned by a unit quaternion. */
export function rotated(a: Vec3, q: Quat): Vec3 {
  const x = 2 * (q.y * a.z - q.z * a.y)
  const y = 2 * (q.z * a.x - q.x * a.z)
  const z = 2 * (q.x * a.y - q.y * a.x)
  return {
    x: a.x + q.w * x + q.y * z - q.z * y,
    y: a.y + q.w * y + q.z * x - q.x * z,
    z: a.z + q.w * z + q.x * y - q.y * x,
  }
}

/** The turn that undoes a unit quaternion. */
export const inverseTurn = (q: Quat): Quat => ({ x: -q.x, y: -q.y, z: -q.z, w: q.w })

/** A quaternion at unit length. Zero becomes `NO_TURN`. */
export function unitTurn({ x, y, z, w }: Quat): Quat {
  const length = Math.sqrt(x * x + y * y + z * z + w * w)
  return length === 0 ? NO_TURN : { x: x / length, y: y / length, z: z / length, w: w / length }
}

/** The turn `b`, and then `a`. */
export function turnProduct(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  }
}

/** The turn by an angle about an axis of unit length. */
export function turnAbout(axis: Vec3, radians: number): Quat {
  return { ...scaled(axis, sin(radians / 2)), w: cos(radians / 2) }
}

/** The shortest turn from one direction to another, of any lengths. */
export function turnBetween(from: Vec3, to: Vec3): Quat {
  const lengths = lengthOf(from) * lengthOf(to)
  const w = lengths + dot(from, to)
  if (lengths === 0 || w > lengths * 1e-12) return unitTurn({ ...cross(from, to), w })
  // They are opposite, so any axis at right angles will do.
  const isLevel = Math.abs(from.y) < Math.abs(from.x) + Math.abs(from.z)
  return unitTurn({ ...cross(from, { x: Number(!isLevel), y: Number(isLevel), z: 0 }), w: 0 })
}

/** The quaternion whose four numbers start at a place in a list. */
export function quaternionAt(values: ArrayLike<number>, at: number): Quat {
  return { ...vectorAt(values, at), w: values[at + 3] }
}
