import { defineAsset, type Vec3 } from '../../../engine.js'
import { damagedGltf, gltfPoints, type GltfPoints } from '../../../formats.js'
import { modelFileAsset, type Skeleton } from '../../meshes/index.js'
import { AXES, vector } from '../shared/vectors.js'

/** A fit needs no more of one primitive's vertices. */
const MAX_POINTS = 8000

/** A model with unskinned meshes on this many bones is built of them. On fewer, they are things that it carries. */
const MIN_RIGID_PARTS = 6

/** How far what a bone wears, such as a helmet, may reach beyond its skin, as a share of that skin's size. */
const WORN_MARGIN = 0.35

export const pointsAsset = /* @__PURE__ */ defineAsset<GltfPoints[]>({
  name: 'model',
  // Kept, so that only a model's first ragdoll holds the clock.
  spare: 64,
  async load(url, { load }) {
    const { gltf } = await load(modelFileAsset, url)
    if (!gltf) return []
    return gltfPoints(gltf).catch((cause: unknown) => {
      throw damagedGltf(url, cause)
    })
  },
})

/** The vertices that each node of a skeleton moves, at rest. Weapons and the like are left out. */
export function pointsByNode(skeleton: Skeleton, primitives: readonly GltfPoints[]): Vec3[][] {
  const nodeOf = new Map(Array.from(skeleton.fileNodes, (fileNode, node) => [fileNode, node]))
  const points = skeleton.names.map((): Vec3[] => [])
  const rigid: { node: number; own: Vec3[] }[] = []
  for (const { positions, nodes, isSkinned } of primitives) {
    const own: Vec3[] = []
    const stride = Math.ceil(nodes.length / MAX_POINTS)
    for (let i = 0; i < nodes.length; i += stride) {
      const list = isSkinned ? points[nodeOf.get(nodes[i]) ?? -1] : own
      list?.push(vector(positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]))
    }
    if (own.length > 0) rigid.push({ node: boneAbove(skeleton, nodeOf.get(nodes[0])!), own })
  }
  const isBuiltOfParts =
    !primitives.some(({ isSkinned }) => isSkinned) || new Set(rigid.map(({ node }) => node)).size >= MIN_RIGID_PARTS
  const kept = rigid.filter(({ node, own }) => isBuiltOfParts || isWorn(own, points[node]))
  for (const { node, own } of kept) points[node] = points[node].concat(own)
  return points
}

/** The corners of the axis-aligned box round some points. */
export function boundsOf(points: readonly Vec3[]): { low: Vec3; high: Vec3 } {
  const low = vector(Infinity, Infinity, Infinity)
  const high = vector(-Infinity, -Infinity, -Infinity)
  for (const point of points) {
    low.x = Math.min(low.x, point.x)
    high.x = Math.max(high.x, point.x)
    low.y = Math.min(low.y, point.y)
    high.y = Math.max(high.y, point.y)
    low.z = Math.min(low.z, point.z)
    high.z = Math.max(high.z, point.z)
  }
  return { low, high }
}

/** The nearest bone at or above a node, or else the node itself. */
function boneAbove({ parents, isBone }: Skeleton, node: number): number {
  for (let above = node; above >= 0; above = parents[above]) if (isBone[above]) return above
  return node
}

function isWorn(points: readonly Vec3[], skin: readonly Vec3[]): boolean {
  const own = boundsOf(points)
  const { low, high } = boundsOf(skin)
  return AXES.every((axis) => {
    const margin = (high[axis] - low[axis]) * WORN_MARGIN
    return own.low[axis] >= low[axis] - margin && own.high[axis] <= high[axis] + margin
  })
}
