import { cos, sin, type Quat, type Vec3 } from '../../../engine.js'

export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 }
export const UP: Readonly<Vec3> = { x: 0, y: 1, z: 0 }
export const DOWN: Readonly<Vec3> = { x: 0, y: -1, z: 0 }
export const NO_ROTATION: Readonly<Quat> = { x: 0, y: 0, z: 0, w: 1 }
export const AXES = ['x', 'y', 'z'] as const

/** The columns of a vector field. */
export type VectorColumns = Readonly<Record<keyof Vec3, Float64Array>>

export const vector = (x: number, y: number, z: number): Vec3 => ({ x, y, z })
/** Reads an axis by its number, which costs much less than by its name. */
export const partOf = (a: Vec3, axis: number): number => (axis === 0 ? a.x : axis === 1 ? a.y : a.z)
export const plus = (a: Vec3, b: Vec3, times: number = 1): Vec3 =>
  vector(a.x + b.x * times, a.y + b.y * times, a.z + b.z * times)
export const minus = (a: Vec3, b: Vec3): Vec3 => plus(a, b, -1)
export const scaled = (a: Vec3, times: number): Vec3 => plus(ZERO, a, times)
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z
export const cross = (a: Vec3, b: Vec3): Vec3 =>
  vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
export const lengthOf = (a: Vec3): number => Math.sqrt(dot(a, a))
/** The vector at unit length. Zero stays zero. */
export const unit = (a: Vec3): Vec3 => scaled(a, 1 / (lengthOf(a) || 1))
export const horizontal = (a: Vec3): Vec3 => vector(a.x, 0, a.z)
export const isZero = (a: Vec3): boolean => a.x === 0 && a.y === 0 && a.z === 0
export const formatVector = (a: Vec3): string => `(${a.x}, ${a.y}, ${a.z})`

export const readVector = ({ x, y, z }: VectorColumns, row: number): Vec3 => vector(x[row], y[row], z[row])

/** Adding 0 turns -0 into 0, which would otherwise show in tests and saves. */
export function writeVector({ x, y, z }: VectorColumns, row: number, value: Vec3): void {
  x[row] = value.x + 0
  y[row] = value.y + 0
  z[row] = value.z + 0
}

export const inverse = (q: Quat): Quat => ({ x: -q.x, y: -q.y, z: -q.z, w: q.w })

export function normalized({ x, y, z, w }: Quat): Quat {
  const length = Math.sqrt(x * x + y * y + z * z + w * w)
  return length === 0 ? NO_ROTATION : { x: x / length, y: y / length, z: z / length, w: w / length }
}

/** The rotation `b`, and then `a`. */
export function product(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  }
}

/** A turn about a unit axis. */
export const turnAbout = (axis: Vec3, radians: number): Quat => ({
  ...scaled(axis, sin(radians / 2)),
  w: cos(radians / 2),
})

export function rotated(a: Vec3, q: Quat): Vec3 {
  const x = 2 * (q.y * a.z - q.z * a.y)
  const y = 2 * (q.z * a.x - q.x * a.z)
  const z = 2 * (q.x * a.y - q.y * a.x)
  return vector(a.x + q.w * x + q.y * z - q.z * y, a.y + q.w * y + q.z * x - q.x * z, a.z + q.w * z + q.x * y - q.y * x)
}

/** Half the size of the axis-aligned box round a rotated one. */
export function rotatedExtent(half: Vec3, { x, y, z, w }: Quat): Vec3 {
  const row = (a: number, b: number, c: number): number =>
    2 * (Math.abs(a) * half.x + Math.abs(b) * half.y + Math.abs(c) * half.z)
  return vector(
    row(0.5 - y * y - z * z, x * y - w * z, x * z + w * y),
    row(x * y + w * z, 0.5 - x * x - z * z, y * z - w * x),
    row(x * z - w * y, y * z + w * x, 0.5 - x * x - y * y),
  )
}

/** A point through an affine matrix. */
export function transformed(m: Float64Array, { x, y, z }: Vec3): Vec3 {
  return vector(
    m[0] * x + m[3] * y + m[6] * z + m[9],
    m[1] * x + m[4] * y + m[7] * z + m[10],
    m[2] * x + m[5] * y + m[8] * z + m[11],
  )
}

/** Removes the part of a motion that goes into a surface. */
export function slideAlong(motion: Vec3, normal: Vec3): Vec3 {
  return plus(motion, normal, -Math.min(0, dot(motion, normal)))
}
