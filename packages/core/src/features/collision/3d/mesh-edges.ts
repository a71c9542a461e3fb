// Which triangles of a mesh share an edge. A level has hundreds of thousands, so this works in flat arrays. A corner is
// a place in `indices`, and also stands for the edge to the next corner of its triangle.

import { cross, dot, minus, plus, unit, type Vec3 } from '../../../engine.js'
import { readVector, vector, writeVector, type VectorColumns } from '../shared/vectors.js'

/** Vertices are the same if they round to the same multiple of this, in units. */
const WELD = 1e-4

export interface Mesh {
  readonly positions: Float32Array
  readonly indices: Uint32Array
}

export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1
}

export class MeshEdges {
  /** For each corner, the first vertex that is in its place. */
  readonly welded: Uint32Array
  /** For each corner, the next one that has the same edge. They form a ring. */
  readonly rings: Uint32Array
  /** By triangle. */
  readonly #normals: VectorColumns

  constructor(readonly mesh: Mesh) {
    const { positions, indices } = mesh
    const cells = new Int32Array(positions.length)
    for (let i = 0; i < cells.length; i++) cells[i] = Math.round(positions[i] / WELD)
    const firstVertices = firstOfEach(cells, 3)
    const welded = indices.map((vertex) => firstVertices[vertex])
    const ends = new Int32Array(indices.length * 2)
    for (let corner = 0; corner < indices.length; corner++) {
      ends[corner * 2] = Math.min(welded[corner], welded[nextCorner(corner)])
      ends[corner * 2 + 1] = Math.max(welded[corner], welded[nextCorner(corner)])
    }
    const rings = firstOfEach(ends, 2)
    for (let corner = 0; corner < rings.length; corner++) {
      const first = rings[corner]
      rings[corner] = rings[first]
      rings[first] = corner
    }
    this.welded = welded
    this.rings = rings
    const count = indices.length / 3
    this.#normals = { x: new Float64Array(count), y: new Float64Array(count), z: new Float64Array(count) }
    for (let corner = 0; corner < indices.length; corner += 3) {
      const start = this.pointAt(corner)
      const normal = cross(minus(this.pointAt(corner + 1), start), minus(this.pointAt(corner + 2), start))
      writeVector(this.#normals, corner / 3, unit(normal))
    }
  }

  pointAt(corner: number): Vec3 {
    const { positions, indices } = this.mesh
    const at = indices[corner] * 3
    return vector(positions[at], positions[at + 1], positions[at + 2])
  }

  normalAt(corner: number): Vec3 {
    return readVector(this.#normals, Math.floor(corner / 3))
  }

  /** The cosine between the normals of the triangles of two corners. */
  cosine(first: number, second: number): number {
    const { x, y, z } = this.#normals
    const a = Math.floor(first / 3)
    const b = Math.floor(second / 3)
    return x[a] * x[b] + y[a] * y[b] + z[a] * z[b]
  }

  /** The shortest way from a corner's edge to the far corner of its triangle. */
  acrossAt(corner: number): Vec3 {
    const start = this.pointAt(corner)
    const along = unit(minus(this.pointAt(nextCorner(corner)), start))
    const way = minus(this.pointAt(nextCorner(nextCorner(corner))), start)
    return plus(way, along, -dot(way, along))
  }

  /** Whether another corner with the same edge passes a test. */
  someOther(corner: number, test: (other: number, corner: number) => boolean): boolean {
    for (let other = this.rings[corner]; other !== corner; other = this.rings[other])
      if (test(other, corner)) return true
    return false
  }
}

/** For each row of a table of integers, the first row that has the same ones. It is a hash table with open addressing. */
function firstOfEach(table: Int32Array, width: number): Uint32Array {
  const firsts = new Uint32Array(table.length / width)
  const mask = (1 << (33 - Math.clz32(firsts.length))) - 1
  const slots = new Int32Array(mask + 1).fill(-1)
  for (let row = 0; row < firsts.length; row++) {
    let hash = 0
    for (let k = 0; k < width; k++) hash = Math.imul(hash ^ (hash >>> 13) ^ table[row * width + k], 0x85ebca6b)
    let slot = (hash ^ (hash >>> 15)) & mask
    for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
      let same = 0
      while (same < width && table[slots[slot] * width + same] === table[row * width + same]) same++
      if (same === width) break
    }
    if (slots[slot] < 0) slots[slot] = row
    firsts[row] = slots[slot]
  }
  return firsts
}
