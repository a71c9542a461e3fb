import { Box3, Vector3, type Matrix4 } from 'three'
import type { VertexReader } from './triangles.js'

/** Meshes beyond this many vertices in all are measured by their boxes, so that a crowd is framed as quickly as a model. */
const MAX_VERTICES = 2_000_000

/** Some points of what is drawn, in world space. */
export interface PointSet {
  /** Three numbers for each. */
  readonly points: Float32Array
  readonly box: Box3
}

/**
 * A box to give to a drawer's `bounds` where a box is too coarse. Meshes leave their vertices in `meshes`, and all else
 * grows the box itself.
 */
export class VertexBounds extends Box3 {
  readonly meshes: PointSet[] = []
  vertexCount = 0

  /** Gives false, and adds nothing, once it is full. */
  addMesh(count: number, vertexAt: VertexReader, matrix: Matrix4): boolean {
    if (this.vertexCount + count > MAX_VERTICES) return false
    this.vertexCount += count
    const points = new Float32Array(count * 3)
    const point = new Vector3()
    for (let i = 0; i < count; i++)
      vertexAt(i, point)
        .applyMatrix4(matrix)
        .toArray(points, i * 3)
    this.meshes.push({ points, box: new Box3().setFromArray(points) })
    return true
  }
}
