import { hypot } from './powers.js'

/**
 * Affine matrices are 12 numbers at an offset in a larger array: the x, y and z axes, then the translation.
 * Poses are 10: position, quaternion, scale. Both are flat so that thousands can be worked on without garbage.
 */
export const MATRIX_SIZE = 12
/** How many numbers a pose has: position, quaternion and scale. */
export const POSE_SIZE = 10

/** Turns the pose at `from` into a matrix. The quaternion need not be of unit length. */
export function composeMatrix(pose: Float64Array, out: Float64Array, at: number, from: number = 0): void {
  const x = pose[from + 3]
  const y = pose[from + 4]
  const z = pose[from + 5]
  const w = pose[from + 6]
  const twice = 2 / (x * x + y * y + z * z + w * w || 1)
  out[at] = (1 - twice * (y * y + z * z)) * pose[from + 7]
  out[at + 1] = twice * (x * y + w * z) * pose[from + 7]
  out[at + 2] = twice * (x * z - w * y) * pose[from + 7]
  out[at + 3] = twice * (x * y - w * z) * pose[from + 8]
  out[at + 4] = (1 - twice * (x * x + z * z)) * pose[from + 8]
  out[at + 5] = twice * (y * z + w * x) * pose[from + 8]
  out[at + 6] = twice * (x * z + w * y) * pose[from + 9]
  out[at + 7] = twice * (y * z - w * x) * pose[from + 9]
  out[at + 8] = (1 - twice * (x * x + y * y)) * pose[from + 9]
  out[at + 9] = pose[from]
  out[at + 10] = pose[from + 1]
  out[at + 11] = pose[from + 2]
}

/** Replaces the matrix in `local` with `parent` times it. */
export function applyParent(parent: Float64Array, from: number, local: Float64Array, at: number): void {
  for (let column = at; column < at + MATRIX_SIZE; column += 3) {
    const x = local[column]
    const y = local[column + 1]
    const z = local[column + 2]
    local[column] = parent[from] * x + parent[from + 3] * y + parent[from + 6] * z
    local[column + 1] = parent[from + 1] * x + parent[from + 4] * y + parent[from + 7] * z
    local[column + 2] = parent[from + 2] * x + parent[from + 5] * y + parent[from + 8] * z
  }
  local[at + 9] += parent[from + 9]
  local[at + 10] += parent[from + 10]
  local[at + 11] += parent[from + 11]
}

/** Negative where the matrix mirrors. */
export function determinant(m: Float64Array, at: number): number {
  return (
    m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7]) +
    m[at + 1] * (m[at + 5] * m[at + 6] - m[at + 3] * m[at + 8]) +
    m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6])
  )
}

/** The matrix that is being inverted. */
const old = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)
const cell = (axis: number, part: number): number => old[(axis % 3) * 3 + (part % 3)]

/** Inverts a matrix in place. Gives false, and leaves it, where a scale of zero makes that impossible. */
export function invertMatrix(m: Float64Array): boolean {
  const scale = 1 / determinant(m, 0)
  if (!Number.isFinite(scale)) return false
  old.set(m)
  for (let row = 0; row < 3; row++) {
    for (let axis = 0; axis < 3; axis++) {
      const cofactor =
        cell(row + 1, axis + 1) * cell(row + 2, axis + 2) - cell(row + 1, axis + 2) * cell(row + 2, axis + 1)
      m[axis * 3 + row] = cofactor * scale
    }
    m[9 + row] = -(m[row] * old[9] + m[3 + row] * old[10] + m[6 + row] * old[11])
  }
  return true
}

/** The axes of the matrix that is being decomposed, at unit length. */
const rotationMatrix = /* @__PURE__ */ new Float64Array(9)

/** The pose nearest to a matrix: shear is lost, and a mirror becomes a negative x scale. */
export function decomposeMatrix(m: Float64Array): Record<'position' | 'quaternion' | 'scale', number[]> {
  const scale = [hypot(m[0], m[1], m[2]), hypot(m[3], m[4], m[5]), hypot(m[6], m[7], m[8])]
  if (determinant(m, 0) < 0) scale[0] *= -1
  const turn = rotationMatrix
  for (let i = 0; i < 9; i++) {
    const length = scale[(i / 3) | 0]
    turn[i] = length === 0 ? Number(i % 4 === 0) : m[i] / length
  }
  const quaternion = scaledQuaternionOf(turn)
  const length = hypot(quaternion[0], quaternion[1], quaternion[2], quaternion[3])
  for (let i = 0; i < 4; i++) quaternion[i] /= length
  return { position: [m[9] + 0, m[10] + 0, m[11] + 0], quaternion, scale }
}

/** The quaternion of three unit axes, times its own largest part, which is the most exact way to find it. */
function scaledQuaternionOf(m: Float64Array): number[] {
  const x = 1 + m[0] - m[4] - m[8]
  const y = 1 - m[0] + m[4] - m[8]
  const z = 1 - m[0] - m[4] + m[8]
  const w = 1 + m[0] + m[4] + m[8]
  if (w > x && w > y && w > z) return [m[5] - m[7], m[6] - m[2], m[1] - m[3], w]
  if (z > x && z > y) return [m[2] + m[6], m[5] + m[7], z, m[1] - m[3]]
  if (y > x) return [m[1] + m[3], y, m[5] + m[7], m[6] - m[2]]
  return [x, m[1] + m[3], m[2] + m[6], m[5] - m[7]]
}
