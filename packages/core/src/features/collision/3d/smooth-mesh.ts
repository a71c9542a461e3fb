// Rapier corrects the normals at the inner edges of a flat surface, but a body that slides over it still catches on any
// face that ends in it from below. This makes the mesh that rigid bodies meet, in which such faces are drawn back from
// the surface. Queries and characters meet the model's own triangles.

import { dot, lengthOf, unit, type Vec3 } from '../../../engine.js'
import { MeshEdges, nextCorner, type Mesh } from './mesh-edges.js'

/** How far a face is drawn back, in units. Rapier makes no contact across this gap, even with a body that has sunk in. */
const DEPTH = 0.035

/** The cosine above which two directions are the same, and that below which two faces meet in a sharp edge. */
const SAME = 0.9999
const SHARP = 0.5

/** A heap of triangles on one edge is no wall under a seam, and would take long to look through. */
const MAX_ON_EDGE = 8

export interface SmoothMesh extends Mesh {
  /** Whether the back of each triangle is a triangle of its own, so that Rapier has to treat them as one-sided. */
  readonly hasBacks: boolean
}

/** Faces that are drawn back from one of their edges. Every triangle in the same plane follows at those vertices. */
class Retreats {
  /** By welded vertex. */
  readonly #moves: ({ readonly corner: number; readonly way: Vec3; readonly distance: number }[] | undefined)[]
  isEmpty = true

  constructor(private readonly edges: MeshEdges) {
    this.#moves = Array.from({ length: edges.mesh.positions.length / 3 })
  }

  add(corner: number): void {
    const { edges } = this
    const across = edges.acrossAt(corner)
    const move = { corner, way: unit(across), distance: Math.min(DEPTH, lengthOf(across) * 0.45) }
    this.isEmpty = false
    for (const vertex of [edges.welded[corner], edges.welded[nextCorner(corner)]]) {
      const known = this.#moves[vertex] ?? []
      this.#moves[vertex] = known
      const isKnown = known.some((other) => this.#isLevel(other.corner, corner) && dot(other.way, move.way) > SAME)
      if (!isKnown && known.length < MAX_ON_EDGE * 4) known.push(move)
    }
  }

  /** Moves the corners in a list that has x, y and z for each. */
  apply(corners: Float32Array): void {
    const { welded } = this.edges
    for (let corner = 0; corner < welded.length; corner++) {
      for (const move of this.#moves[welded[corner]] ?? []) {
        if (!this.#isLevel(move.corner, corner)) continue
        corners[corner * 3] += move.way.x * move.distance
        corners[corner * 3 + 1] += move.way.y * move.distance
        corners[corner * 3 + 2] += move.way.z * move.distance
      }
    }
  }

  #isLevel(first: number, second: number): boolean {
    return Math.abs(this.edges.cosine(first, second)) > SAME
  }
}

/**
 * Two kinds of face are drawn back. A level of closed blocks has two walls back to back under each seam. And under every
 * ledge is the back of its side, which would stop a crate from sliding off. A mesh with neither gives `undefined`.
 */
export function smoothMesh(mesh: Mesh): SmoothMesh | undefined {
  const edges = new MeshEdges(mesh)
  const walls = new Retreats(edges)
  const backs = new Retreats(edges)
  const isLedge = (other: number, corner: number): boolean =>
    Math.abs(edges.cosine(corner, other)) < SAME &&
    edges.cosine(corner, other) < SHARP &&
    dot(edges.acrossAt(corner), edges.normalAt(other)) < 0
  const count = mesh.indices.length
  for (let corner = 0; corner < count; corner++) {
    let sharing = 1
    for (let other = edges.rings[corner]; other !== corner && sharing <= MAX_ON_EDGE; other = edges.rings[other])
      sharing++
    if (sharing > MAX_ON_EDGE) continue
    if (sharing >= 4 && isInnerWall(edges, corner)) walls.add(corner)
    else if (edges.someOther(corner, isLedge)) backs.add(corner)
  }
  if (walls.isEmpty && backs.isEmpty) return undefined

  // Each corner gets a vertex of its own. Rapier merges those that are equal.
  const hasBacks = !backs.isEmpty
  const positions = new Float32Array(count * (hasBacks ? 6 : 3))
  for (let i = 0; i < count * 3; i++) positions[i] = mesh.positions[edges.welded[Math.floor(i / 3)] * 3 + (i % 3)]
  walls.apply(positions)
  const indices = new Uint32Array(positions.length / 3).map((_, corner) => corner)
  if (!hasBacks) return { positions, indices, hasBacks }
  const behind = positions.subarray(count * 3)
  behind.set(positions.subarray(0, count * 3))
  backs.apply(behind)
  // A back that was merged with its front would have no normal at its edges, so it is off by a rounding error.
  for (let at = 0; at < behind.length; at += 3) behind[at] += Math.abs(behind[at]) * 3e-7 + 1e-9
  for (let corner = count; corner < count * 2; corner += 3) indices.subarray(corner, corner + 3).reverse()
  return { positions, indices, hasBacks }
}

/** Whether a corner's triangle has a twin that faces the other way, and hangs from a surface that goes on over its edge. */
function isInnerWall(edges: MeshEdges, corner: number): boolean {
  const inwards = unit(edges.acrossAt(corner))
  const isTwin = (other: number): boolean =>
    edges.cosine(corner, other) < -SAME && dot(edges.acrossAt(other), inwards) > 0
  const goesOn = (other: number, surface: number): boolean =>
    edges.cosine(surface, other) > SAME && dot(edges.acrossAt(other), edges.acrossAt(surface)) < 0
  const isSurface = (other: number): boolean =>
    dot(inwards, edges.normalAt(other)) < -0.1 && edges.someOther(other, goesOn)
  return edges.someOther(corner, isTwin) && edges.someOther(corner, isSurface)
}
