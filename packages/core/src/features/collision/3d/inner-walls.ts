import type { Vec3 } from '../../../engine.js'
import { cross, dot, minus, plus, scaled, unit, vector, ZERO } from '../shared/vectors.js'

/** How far an inner wall is drawn back from the surface, in units. Rapier makes no contact across this gap. */
const DEPTH = 0.05

/** Corners are the same if they round to the same multiple of this. */
const WELD = 1e-4

/** The cosine above which two normals are the same. */
const SAME = 0.9999

export interface Mesh {
  readonly positions: Float32Array
  readonly indices: Uint32Array
}

/** How a corner moves in the triangles that lie in the plane of an inner wall. */
interface Shift {
  readonly wall: Vec3
  readonly by: Vec3
}

/**
 * A level that is built of closed blocks has two faces back to back under each seam. They end in the surface, and a body
 * that slides over it would catch on them, whatever Rapier does about inner edges. This draws them back from it. They
 * are not removed, since a wall with a face on each side looks the same. Other meshes come back unchanged.
 */
export function sinkInnerWalls(mesh: Mesh): Mesh {
  const { positions, indices } = mesh
  const welded = weldedCorners(mesh)
  const pointAt = (corner: number): Vec3 => {
    const at = indices[corner] * 3
    return vector(positions[at], positions[at + 1], positions[at + 2])
  }
  const normalAt = (corner: number): Vec3 =>
    unit(cross(minus(pointAt(next(corner)), pointAt(corner)), minus(pointAt(next(next(corner))), pointAt(corner))))

  const shifts = new Map<number, Shift[]>()
  for (const edge of crowdedEdges(welded)) {
    const start = pointAt(edge[0])
    const along = unit(minus(pointAt(next(edge[0])), start))
    const sides = edge.map((corner) => {
      const way = minus(pointAt(next(next(corner))), start)
      return { normal: normalAt(corner), outwards: plus(way, along, -dot(way, along)) }
    })
    const surface = sides.find((a) =>
      sides.some((b) => dot(a.normal, b.normal) > SAME && dot(a.outwards, b.outwards) < 0),
    )
    for (const { normal, outwards } of surface ? sides : []) {
      const inwards = unit(outwards)
      const hasTwin = sides.some((other) => dot(other.normal, normal) < -SAME && dot(other.outwards, outwards) > 0)
      if (!hasTwin || dot(inwards, surface!.normal) > -0.1) continue
      const shift = { wall: normal, by: scaled(inwards, Math.min(DEPTH, dot(outwards, inwards) * 0.45)) }
      for (const vertex of [welded[edge[0]], welded[next(edge[0])]]) addShift(shifts, vertex, shift)
    }
  }
  if (shifts.size === 0) return mesh

  const added: number[] = []
  const moved = indices.map((vertex, corner) => {
    const own = shifts.get(welded[corner])?.filter(({ wall }) => Math.abs(dot(wall, normalAt(corner))) > SAME)
    if (!own?.length) return vertex
    const { x, y, z } = plus(
      pointAt(corner),
      own.reduce((sum, { by }) => plus(sum, by), ZERO),
    )
    return (positions.length + added.push(x, y, z)) / 3 - 1
  })
  const all = new Float32Array(positions.length + added.length)
  all.set(positions)
  all.set(added, positions.length)
  return { positions: all, indices: moved }
}

/** A corner is a place in `indices`. It also stands for the edge to the next corner of its triangle. */
function next(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1
}

function addShift(shifts: Map<number, Shift[]>, vertex: number, shift: Shift): void {
  const known = shifts.get(vertex) ?? []
  const isKnown = known.some(
    ({ wall, by }) => Math.abs(dot(wall, shift.wall)) > SAME && dot(unit(by), unit(shift.by)) > SAME,
  )
  if (!isKnown) shifts.set(vertex, [...known, shift])
}

/** For each corner, the first vertex that is in its place. */
function weldedCorners({ positions, indices }: Mesh): Uint32Array {
  const cells = Float64Array.from(positions, (value) => Math.round(value / WELD))
  const count = positions.length / 3
  // A hash table with open addressing, since a level has too many vertices for a Map with strings as keys.
  const mask = (1 << (33 - Math.clz32(count))) - 1
  const table = new Int32Array(mask + 1).fill(-1)
  const first = new Uint32Array(count)
  for (let vertex = 0; vertex < count; vertex++) {
    const x = cells[vertex * 3]
    const y = cells[vertex * 3 + 1]
    const z = cells[vertex * 3 + 2]
    const hash = Math.imul(Math.imul(Math.imul(x, 0x9e3779b1) ^ y, 0x85ebca6b) ^ z, 0xc2b2ae35)
    let slot = (hash ^ (hash >>> 15)) & mask
    for (; table[slot] >= 0; slot = (slot + 1) & mask) {
      const at = table[slot] * 3
      if (cells[at] === x && cells[at + 1] === y && cells[at + 2] === z) break
    }
    if (table[slot] < 0) table[slot] = vertex
    first[vertex] = table[slot]
  }
  return indices.map((vertex) => first[vertex])
}

/** The edges that four or more triangles share, each as a corner of every one of them. */
function crowdedEdges(welded: Uint32Array): number[][] {
  const keys = Float64Array.from(welded, (from, corner) => {
    const to = welded[next(corner)]
    return Math.min(from, to) * 0x4000000 + Math.max(from, to)
  })
  const sorted = keys.toSorted()
  const edges = new Map<number, number[]>()
  for (let i = 3; i < sorted.length; i++) if (sorted[i] === sorted[i - 3]) edges.set(sorted[i], [])
  if (edges.size > 0) keys.forEach((key, corner) => edges.get(key)?.push(corner))
  return [...edges.values()]
}
