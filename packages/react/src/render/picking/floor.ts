import { Box3, Vector3, type Matrix4 } from 'three'
import type { View } from '../view/view.js'
import { boundsOfView } from './bounds-of.js'
import type { VertexReader } from './triangles.js'
import { VertexBounds, type PointSet } from './vertex-bounds.js'

/** A mesh that is thinner than this share of its width is a sheet. A simple one may be a slab up to the second share. */
const SHEET = 0.002
const SLAB = 0.15
const MAX_SLAB_VERTICES = 400
/** A floor is this many times as wide as what stands on it, or more. */
const FLOOR_WIDTH = 1.5
/** The search for a slab reads at most this many vertices, so that it stays quick in a crowd. */
const MAX_SEARCHED_VERTICES = 20_000

const sizeOf = (box: Box3): Vector3 => box.getSize(new Vector3())
export const boxOf = (sets: readonly PointSet[]): Box3 => sets.reduce((all, { box }) => all.union(box), new Box3())

/** Leaves out flat, level meshes that lie under all the rest and are much wider. */
export function withoutFloor(sets: PointSet[]): PointSet[] {
  const isFlat = ({ box, points }: PointSet): boolean => {
    const { x, y, z } = sizeOf(box)
    return y < Math.min(x, z) * (points.length > MAX_SLAB_VERTICES * 3 ? SHEET : SLAB)
  }
  const standing = boxOf(sets.filter((set) => !isFlat(set)))
  const size = sizeOf(standing)
  // What is lower than the slab under it is a detail of that slab, like the lens on a phone that lies on its face.
  const isFloor = (set: PointSet): boolean =>
    isFlat(set) && set.box.max.y <= standing.min.y + size.y * 0.51 && sizeOf(set.box).y < size.y
  const floor = sizeOf(boxOf(sets.filter(isFloor)))
  return Math.max(floor.x, floor.z) > FLOOR_WIDTH * Math.max(size.x, size.z)
    ? sets.filter((set) => !isFloor(set))
    : sets
}

/** Keeps apart only the meshes that are simple enough to be slabs. */
class SlabBounds extends VertexBounds {
  override addMesh(count: number, vertexAt: VertexReader, matrix: Matrix4): boolean {
    const mayBeSlab = count <= MAX_SLAB_VERTICES && this.vertexCount < MAX_SEARCHED_VERTICES
    return mayBeSlab && super.addMesh(count, vertexAt, matrix)
  }
}

/**
 * As `boundsOfView`, but if the rest stands on a floor that has a thickness, `out` leaves that out and starts at its top.
 * Gives how thick that floor is, or 0 if there is none.
 */
export function boundsAboveFloor(view: View, out: Box3): number {
  const bounds = new SlabBounds()
  boundsOfView(view, bounds)
  // More points than a slab has, since the box round all that is detailed is none.
  const rest = { box: bounds, points: new Float32Array(MAX_SLAB_VERTICES * 3 + 3) }
  const sets = bounds.isEmpty() ? bounds.meshes : [...bounds.meshes, rest]
  const standing = new Set(withoutFloor(sets))
  const above = boxOf([...standing])
  const isUnder = ({ min, max }: Box3): boolean =>
    min.x < above.max.x && max.x > above.min.x && min.z < above.max.z && max.z > above.min.z
  const floors = sets.filter((set) => !standing.has(set) && isUnder(set.box)).map(({ box }) => box)
  // A sheet's thickness is only the rounding of its rotation.
  const slabs = floors.filter(({ min, max }) => max.y - min.y > (max.x - min.x) * 1e-6)
  if (slabs.length === 0) {
    out.copy(boxOf(sets))
    return 0
  }
  out.copy(above)
  out.min.y = Math.max(...floors.map(({ max }) => max.y))
  return out.min.y - Math.max(...slabs.map(({ min }) => min.y))
}
