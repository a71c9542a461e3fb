// Quaternions as four numbers, x, y, z and w, at an offset in a larger array. They use only exact arithmetic.

/** Any array of numbers that can be read by index. */
type Numbers = Float32Array | Float64Array

/**
 * Turns the unit quaternion in `out` a share `t` of the shortest way to the one in `to`, at a constant rate.
 *
 * The weights of a slerp are `sin(tθ) / sin(θ)`, which is a power series in `cos(θ) - 1`. Between neighbouring keys of a
 * clip it is done after about three terms.
 */
export function slerpQuaternion(out: Float64Array, at: number, to: Numbers, toAt: number, t: number): void {
  const x = to[toAt]
  const y = to[toAt + 1]
  const z = to[toAt + 2]
  const w = to[toAt + 3]
  const dot = out[at] * x + out[at + 1] * y + out[at + 2] * z + out[at + 3] * w
  const gap = Math.abs(dot) - 1
  const s = 1 - t
  let kept = s
  let taken = t
  for (let i = 1, keptTerm = s, takenTerm = t; i < 40 && Math.abs(keptTerm) + Math.abs(takenTerm) > 1e-9; i++) {
    const factor = gap / (i * (2 * i + 1))
    keptTerm *= (s * s - i * i) * factor
    takenTerm *= (t * t - i * i) * factor
    kept += keptTerm
    taken += takenTerm
  }
  if (dot < 0) taken = -taken
  out[at] = out[at] * kept + x * taken
  out[at + 1] = out[at + 1] * kept + y * taken
  out[at + 2] = out[at + 2] * kept + z * taken
  out[at + 3] = out[at + 3] * kept + w * taken
}

/** Replaces the quaternion in `out` with itself times `by`, which is the turn `by` followed by its own. */
export function multiplyQuaternion(out: Float64Array, at: number, by: Numbers, byAt: number): void {
  const x = out[at]
  const y = out[at + 1]
  const z = out[at + 2]
  const w = out[at + 3]
  const bX = by[byAt]
  const bY = by[byAt + 1]
  const bZ = by[byAt + 2]
  const bW = by[byAt + 3]
  out[at] = x * bW + w * bX + y * bZ - z * bY
  out[at + 1] = y * bW + w * bY + z * bX - x * bZ
  out[at + 2] = z * bW + w * bZ + x * bY - y * bX
  out[at + 3] = w * bW - x * bX - y * bY - z * bZ
}

/** Scales a quaternion to unit length. One of no length becomes no rotation. */
export function normalizeQuaternion(out: Numbers, at: number): void {
  let squared = 0
  for (let i = at; i < at + 4; i++) squared += out[i] * out[i]
  const length = Math.sqrt(squared)
  for (let i = 0; i < 4; i++) out[at + i] = length > 0 ? out[at + i] / length : Number(i === 3)
}
