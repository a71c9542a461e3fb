import { Matrix4, Ray, Vector3, type Box3 } from 'three'
import type { World } from '#core'
import type { PickRay } from '../picking/pick-ray.js'
import { hitTriangles, type VertexReader } from '../picking/triangles.js'
import { VertexBounds } from '../picking/vertex-bounds.js'
import type { BatchMesh } from './batch-mesh.js'
import type { Batch } from './batch.js'
import type { InstancedModel } from './instanced-model.js'
import type { ModelPart } from './model.js'

/** Repeats on the CPU what a vertex shader does to the instances of a model. */
export interface Deformation<Kind extends InstancedModel = InstancedModel> {
  /** How far the instance in a slot can reach from its origin, in any pose, before its entity's scale. */
  reach(model: Kind, batch: Batch, slot: number): number
  /** The vertices of one of its parts as they were last drawn, or `undefined` where it shows nothing. */
  vertices(model: Kind, batch: Batch, slot: number, part: ModelPart): VertexReader | undefined
}

/** One part of a model as a batch last drew it. */
export interface DrawnInstances {
  readonly batch: Batch
  readonly mesh: BatchMesh
  /** Its model's `Deformation`, by slot. */
  readonly posed:
    { reach(slot: number): number; vertices(slot: number, part: ModelPart): VertexReader | undefined } | undefined
}

/** Grows a box round one instance, in world space. */
export function addInstanceBounds(box: Box3, { batch, mesh, posed }: DrawnInstances, slot: number): void {
  const { geometry } = mesh.part
  const matrix = batch.poses.blend(slot, batch.lag, new Matrix4()).premultiply(mesh.matrixWorld)
  const { position } = geometry.attributes
  const vertexAt: VertexReader | undefined = posed
    ? posed.vertices(slot, mesh.part)
    : (vertex, out) => out.fromBufferAttribute(position, vertex)
  if (!vertexAt || (box instanceof VertexBounds && box.addMesh(position.count, vertexAt, matrix))) return
  if (posed) {
    const point = new Vector3()
    for (let i = 0; i < position.count; i++) box.expandByPoint(vertexAt(i, point).applyMatrix4(matrix))
    return
  }
  if (!geometry.boundingBox) geometry.computeBoundingBox()
  box.union(geometry.boundingBox!.clone().applyMatrix4(matrix))
}

/** Finds the nearest instance on the ray, by its triangles. */
export function pickInstances(pick: PickRay, world: World, { batch, mesh, posed }: DrawnInstances): void {
  const { part } = mesh
  const ray = pick.ray.clone().applyMatrix4(mesh.matrixWorld.clone().invert())
  if (!mesh.material.visible || !ray.intersectsSphere(mesh.boundingSphere!)) return

  if (!part.geometry.boundingSphere) part.geometry.computeBoundingSphere()
  const { center, radius } = part.geometry.boundingSphere!
  let reach = posed ? 0 : center.length() + radius
  for (let slot = 0; posed && slot < batch.count; slot++)
    if (batch.owners[slot] >= 0) reach = Math.max(reach, posed.reach(slot) || 0)

  const matrix = new Matrix4()
  const inverse = new Matrix4()
  const local = new Ray()
  const point = new Vector3()
  for (const { slot, nearest } of candidates(ray, batch, reach)) {
    if (nearest > pick.distance) break
    const entity = world.entities.at[batch.owners[slot]]
    if (pick.ignores?.(entity)) continue
    const vertexAt = posed?.vertices(slot, part)
    if (posed && !vertexAt) continue
    thicken(batch.poses.blend(slot, batch.lag, matrix))
    local.copy(ray).applyMatrix4(inverse.copy(matrix).invert())
    const hit = { distance: Infinity, triangle: -1 }
    hitTriangles(local, part.geometry, mesh.material.side, hit, vertexAt)
    if (hit.triangle < 0) continue
    const distance = local.at(hit.distance, point).applyMatrix4(matrix).distanceTo(ray.origin)
    pick.hit(distance, entity, part.nameAt?.(hit.triangle))
  }
}

/** The slots whose bounding spheres the ray meets, nearest first. It runs over every instance, so it is kept plain. */
function candidates(ray: Ray, { poses, count, lag }: Batch, reach: number): { slot: number; nearest: number }[] {
  const matrices = poses.matrices.array
  const shifts = poses.shifts.array
  const stretches = poses.stretches.array
  // With a margin, as the numbers were rounded on their way into the buffers.
  const reachSquared = reach * reach * 1.001
  const { x: ox, y: oy, z: oz } = ray.origin
  const { x: dx, y: dy, z: dz } = ray.direction
  const found = []
  for (let slot = 0; slot < count; slot++) {
    const x = matrices[slot * 16 + 12] + shifts[slot * 4] * lag - ox
    const y = matrices[slot * 16 + 13] + shifts[slot * 4 + 1] * lag - oy
    const z = matrices[slot * 16 + 14] + shifts[slot * 4 + 2] * lag - oz
    const along = x * dx + y * dy + z * dz
    const spare = stretches[slot] * reachSquared - (x * x + y * y + z * z - along * along)
    if (!(spare >= 0) || stretches[slot] === 0 || along < -Math.sqrt(spare)) continue
    found.push({ slot, nearest: along - Math.sqrt(spare) })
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
