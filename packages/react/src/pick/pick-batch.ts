import { Matrix4, Ray, Vector3 } from 'three'
import type { Batch } from '../batching/batch.js'
import type { View } from '../view/view.js'
import type { BatchMesh } from './drawn-objects.js'
import { keyframesOf, md2Pose, md2Reach } from './md2-pose.js'
import type { PickRay } from './pick-ray.js'
import { hitTriangles } from './triangles.js'

/** Finds the nearest instance of a batch on the ray, by its triangles. */
export function pickBatch(pick: PickRay, view: View, mesh: BatchMesh): void {
  const { batch, part } = mesh.userData
  const ray = pick.ray.clone().applyMatrix4(mesh.matrixWorld.clone().invert())
  if (!mesh.material.visible || !ray.intersectsSphere(mesh.boundingSphere!)) return
  const keyframes = keyframesOf(view, mesh)
  if (!part.geometry.boundingSphere) part.geometry.computeBoundingSphere()
  const { center, radius } = part.geometry.boundingSphere!
  let reach = keyframes ? 0 : center.length() + radius
  for (let slot = 0; keyframes && slot < batch.count; slot++) {
    reach = Math.max(reach, md2Reach(mesh, keyframes, slot) || 0)
  }

  const matrix = new Matrix4()
  const inverse = new Matrix4()
  const local = new Ray()
  const point = new Vector3()
  for (const { slot, nearest } of candidates(ray, batch, reach)) {
    if (nearest > pick.distance) break
    if (pick.ignores?.(batch.owners[slot])) continue
    const posed = keyframes && md2Pose(mesh, keyframes, slot)
    if (keyframes && !posed) continue
    thicken(matrix.fromArray(batch.matrices.array, slot * 16))
    local.copy(ray).applyMatrix4(inverse.copy(matrix).invert())
    const hit = { distance: Infinity, triangle: -1 }
    hitTriangles(local, part.geometry, mesh.material.side, hit, posed)
    if (hit.triangle < 0) continue
    const distance = local.at(hit.distance, point).applyMatrix4(matrix).distanceTo(ray.origin)
    if (distance < pick.distance) pick.found(distance, batch.owners[slot], part.nameAt?.(hit.triangle))
  }
}

/** The slots whose bounding spheres the ray meets, nearest first. It runs over every instance, so it is kept plain. */
function candidates(ray: Ray, { matrices, count, bounds }: Batch, reach: number): { slot: number; nearest: number }[] {
  const m = matrices.array
  // With a margin, as the matrices were rounded after the bounds took them in.
  const widestSquared = bounds.stretchSquared * reach * reach * 1.001
  const { x: ox, y: oy, z: oz } = ray.origin
  const { x: dx, y: dy, z: dz } = ray.direction
  const found = []
  for (let at = 0; at < count * 16; at += 16) {
    const x = m[at + 12] - ox
    const y = m[at + 13] - oy
    const z = m[at + 14] - oz
    const along = x * dx + y * dy + z * dz
    const missSquared = x * x + y * y + z * z - along * along
    if (missSquared > widestSquared) continue
    // The sum of all squares bounds the stretch in any direction, shear included.
    const stretch =
      m[at] * m[at] +
      m[at + 1] * m[at + 1] +
      m[at + 2] * m[at + 2] +
      (m[at + 4] * m[at + 4] + m[at + 5] * m[at + 5] + m[at + 6] * m[at + 6]) +
      (m[at + 8] * m[at + 8] + m[at + 9] * m[at + 9] + m[at + 10] * m[at + 10])
    const spare = stretch * reach * reach - missSquared
    if (spare >= 0 && along >= -Math.sqrt(spare)) found.push({ slot: at / 16, nearest: along - Math.sqrt(spare) })
  }
  return found.toSorted((a, b) => a.nearest - b.nearest)
}

/** Something scaled flat along one axis is still drawn, but its matrix has no inverse. */
function thicken(matrix: Matrix4): void {
  if (matrix.determinant() !== 0) return
  const axis = (column: number): Vector3 => new Vector3().setFromMatrixColumn(matrix, column % 3)
  const flat = [0, 1, 2].find((column) => axis(column).lengthSq() === 0) ?? 0
  const normal = axis(flat + 1).cross(axis(flat + 2))
  normal.setLength(1e-6).toArray(matrix.elements, flat * 4)
}
