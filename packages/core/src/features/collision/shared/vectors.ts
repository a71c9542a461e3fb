import { dot, plus, type Quat, type Vec3 } from '../../../engine.js'

export const ZERO: Readonly<Vec3> = { x: 0, y: 0, z: 0 }
export const UP: Readonly<Vec3> = { x: 0, y: 1, z: 0 }
export const DOWN: Readonly<Vec3> = { x: 0, y: -1, z: 0 }
export const AXES = ['x', 'y', 'z'] as const

/** The columns of a vector field. */
export type VectorColumns = Readonly<Record<keyof Vec3, Float64Array>>

export const vector = (x: number, y: number, z: number): Vec3 => ({ x, y, z })
/** Reads an axis by its number, which costs much less than by its name. */
export const partOf = (a: Vec3, axis: number): number => (axis === 0 ? a.x : axis === 1 ? a.y : a.z)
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
