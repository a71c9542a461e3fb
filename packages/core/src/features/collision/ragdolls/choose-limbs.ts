// Picks the bones that get a body of their own. It goes by sizes, so it needs to know no rig's names.

import { MATRIX_SIZE, type Vec3 } from '../../../engine.js'
import type { Skeleton } from '../../meshes/index.js'
import { vector } from '../shared/vectors.js'
import { boundsOf } from './skin-points.js'

/** The most limbs that are chosen. */
const MAX_CHOSEN = 24

/** The shortest limb, as a share of the skeleton's size. Fingers, toes, necks and collarbones are shorter. */
const MIN_LENGTH = 0.09

/** A shorter bone is a limb all the same if it has this share of the volume, as a piece of the spine does. */
const MIN_TRUNK_VOLUME = 0.04

/** Bones that spread the twist of an arm or leg along it, and so are part of that. */
const TWIST_BONE = /twist|roll|(arm|thigh|shin)\.[lr]\.\d+$/i

/** A limb before it has a shape. */
export interface Segment {
  readonly node: number
  /** Where its bone starts. Like the points, it is in the model's space at rest. */
  readonly origin: Vec3
  readonly parent: Segment | undefined
  readonly children: Segment[]
  /** The nodes that move with it, its own included. */
  readonly nodes: number[]
  points: Vec3[]
}

/** Parents come first, and the first is the root. `named` replaces the choice. With no points there are none. */
export function chooseLimbs(skeleton: Skeleton, points: readonly Vec3[][], named: readonly number[]): Segment[] {
  const skinned = [...points.keys()].filter((node) => points[node].length > 0)
  if (skinned.length === 0) return []
  if (named.length > 0)
    return segmentsOf(
      skeleton,
      points,
      named.toSorted((a, b) => a - b),
    )
  const root = rootOf(skeleton, skinned)
  const { low, high } = boundsOf(skinned.map((node) => originOf(skeleton, node)))
  const size = Math.max(high.x - low.x, high.y - low.y, high.z - low.z)
  for (let shortest = size * MIN_LENGTH; ; shortest *= 1.2) {
    const chosen = shortest > 0 ? chooseBelow(skeleton, points, root, shortest) : [root]
    if (chosen.length <= MAX_CHOSEN) return segmentsOf(skeleton, points, chosen)
  }
}

/** It runs for each vertex many times over, so it makes no vector. */
function distance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z))
}

function originOf({ restMatrices: m }: Skeleton, node: number): Vec3 {
  const at = node * MATRIX_SIZE + 9
  return vector(m[at], m[at + 1], m[at + 2])
}

function volumeOf(points: readonly Vec3[]): number {
  const { low, high } = boundsOf(points)
  return points.length > 0 ? (high.x - low.x) * (high.y - low.y) * (high.z - low.z) : 0
}

/** The lowest node that has most of the skinned ones below it, or the highest skinned one above that. */
function rootOf({ parents, ends }: Skeleton, skinned: readonly number[]): number {
  const countIn = (top: number): number => skinned.filter((node) => node >= top && node < ends[top]).length
  // Feet that hang from a rig's controls are the few that this leaves out.
  const enough = skinned.length - Math.min(4, Math.floor(skinned.length / 6))
  const lowest = [...parents.keys()].findLast((node) => countIn(node) >= enough)
  if (lowest === undefined) return skinned.reduce((best, node) => (countIn(node) > countIn(best) ? node : best))
  return skinned.find((node) => node <= lowest && lowest < ends[node]) ?? lowest
}

function chooseBelow(skeleton: Skeleton, points: readonly Vec3[][], root: number, shortest: number): number[] {
  const { parents, ends, names } = skeleton
  const origins = names.map((_, node) => originOf(skeleton, node))
  const total = points.reduce((sum, own) => sum + volumeOf(own), 0)
  /** How far the skin of a node, and of all below it, reaches from its origin. */
  const reaches = origins.map((origin, node) => {
    let reach = 0
    for (let below = node; below < ends[node]; below++) {
      for (const point of points[below]) reach = Math.max(reach, distance(point, origin))
    }
    return reach
  })
  const childrenOf = (parent: number): number[] =>
    [...parents.keys()]
      .filter((node) => parents[node] === parent && reaches[node] >= shortest)
      .flatMap((node) => (TWIST_BONE.test(names[node]) ? childrenOf(node) : node))

  const chosen = [root]
  function visit(parent: number, limb: number): void {
    const siblings = childrenOf(parent)
    for (const node of siblings) {
      const next = childrenOf(node)
      const length =
        next.length > 0 ? Math.max(...next.map((child) => distance(origins[child], origins[node]))) : reaches[node]
      const hasTwin = siblings.some((other) => other !== node && isAbout(reaches[other], reaches[node]))
      const isTrunk = !hasTwin && volumeOf(points[node]) >= total * MIN_TRUNK_VOLUME
      const isApart = distance(origins[node], origins[limb]) >= shortest
      const hasSkin = points[node].length > 0 || next.length === 0
      const isLimb = hasSkin && (length >= shortest || (isTrunk && isApart))
      if (isLimb) chosen.push(node)
      visit(node, isLimb ? node : limb)
    }
  }
  visit(root, root)
  return chosen.sort((a, b) => a - b)
}

export const isAbout = (a: number, b: number): boolean => Math.abs(a - b) <= 0.03 * Math.max(a, b)

/** Gives every node to the limb above it. A node with none goes to the limb whose skin is nearest. */
function segmentsOf(skeleton: Skeleton, points: readonly Vec3[][], chosen: readonly number[]): Segment[] {
  const segments: Segment[] = []
  const segmentOf: (Segment | undefined)[] = []
  function join(node: number, segment: Segment): void {
    segmentOf[node] = segment
    segment.nodes.push(node)
    segment.points = segment.points.concat(points[node])
  }
  for (const [node, above] of skeleton.parents.entries()) {
    let segment = segmentOf[above]
    if (chosen.includes(node)) {
      const parent = segment ?? segments.at(0)
      segment = { node, origin: originOf(skeleton, node), parent, children: [], nodes: [], points: [] }
      parent?.children.push(segment)
      segments.push(segment)
    }
    if (segment) join(node, segment)
  }
  for (const node of skeleton.parents.keys()) {
    if (segmentOf[node]) continue
    const origin = originOf(skeleton, node)
    const gapTo = (segment: Segment): number =>
      segment.points.reduce((least, point) => Math.min(least, distance(point, origin)), Infinity)
    const gaps = points[node].length > 0 ? segments.map(gapTo) : [0]
    join(node, segments[gaps.indexOf(Math.min(...gaps))])
  }
  return segments
}
