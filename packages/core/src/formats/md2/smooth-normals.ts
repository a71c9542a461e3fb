import type { Md2Mesh } from './md2-mesh.js'

const UP = [0, 1, 0]

/**
 * Writes a unit normal for each stored vertex: the mean of its triangles', weighted by area. A vertex with no
 * direction points up, so that no shader divides by zero. `out` may be `positions`. This runs for every frame of a
 * model, hence the plain indices.
 */
export function smoothNormals(positions: Float32Array, { vertices, indices }: Md2Mesh, out: Float32Array): void {
  const sums = new Float64Array(positions.length)
  for (let at = 0; at < indices.length; at += 3) {
    const a = vertices[indices[at]] * 3
    const b = vertices[indices[at + 1]] * 3
    const c = vertices[indices[at + 2]] * 3
    for (let axis = 0; axis < 3; axis++) {
      const i = (axis + 1) % 3
      const j = (axis + 2) % 3
      const cross =
        (positions[b + i] - positions[a + i]) * (positions[c + j] - positions[a + j]) -
        (positions[b + j] - positions[a + j]) * (positions[c + i] - positions[a + i])
      sums[a + axis] += cross
      sums[b + axis] += cross
      sums[c + axis] += cross
    }
  }
  for (let at = 0; at < sums.length; at += 3) {
    const length = Math.sqrt(sums[at] * sums[at] + sums[at + 1] * sums[at + 1] + sums[at + 2] * sums[at + 2])
    for (let axis = 0; axis < 3; axis++) out[at + axis] = length > 0 ? sums[at + axis] / length : UP[axis]
  }
}
