import { lengthOf, minus, pow, type Vec3 } from '../../../engine.js'
import type { GltfPoints } from '../../../formats.js'
import type { Skeleton } from '../../meshes/index.js'
import { chooseLimbs } from './choose-limbs.js'
import { jointsOf, type LimbJoint } from './limb-joints.js'
import { fitShape, type LimbShape } from './limb-shapes.js'
import { boundsOf, pointsByNode } from './skin-points.js'

/** The thinnest limb, as a share of the model's size. */
const MIN_THICKNESS = 0.025

/** Mass goes by this power of volume. Below 1, a big head does not drag the body about, and no limb is a feather. */
const MASS_POWER = 0.6

/** In the model's space at rest. */
export interface LimbPlan {
  readonly node: number
  /** The nodes that move with it. */
  readonly nodes: readonly number[]
  /** The number of its parent among the limbs, or -1. */
  readonly parent: number
  readonly origin: Vec3
  readonly shape: LimbShape
  readonly joint: LimbJoint
  /** Its share of the mass. */
  readonly share: number
}

/** The ragdoll of one model. */
export interface RagdollPlan {
  /** Parents come first. There are none for a model with no vertices. */
  readonly limbs: readonly LimbPlan[]
  /** The height of the model's lowest point. */
  readonly bottom: number
}

const plans = /* @__PURE__ */ new WeakMap<readonly GltfPoints[], Map<string, RagdollPlan>>()

/** `named` has the nodes that are to be limbs, or none to have them chosen. */
export function planOf(skeleton: Skeleton, primitives: readonly GltfPoints[], named: readonly number[]): RagdollPlan {
  const known = plans.get(primitives) ?? new Map<string, RagdollPlan>()
  plans.set(primitives, known)
  const key = named.join()
  if (!known.has(key)) known.set(key, makePlan(skeleton, pointsByNode(skeleton, primitives), named))
  return known.get(key)!
}

function makePlan(skeleton: Skeleton, points: readonly Vec3[][], named: readonly number[]): RagdollPlan {
  const segments = chooseLimbs(skeleton, points, named)
  const { low, high } = boundsOf(points.flat())
  const shapes = segments.map((segment) => fitShape(segment, lengthOf(minus(high, low)) * MIN_THICKNESS))
  const joints = jointsOf(segments)
  const weights = shapes.map(({ half }) => pow(half.x * half.y * half.z, MASS_POWER))
  const total = weights.reduce((sum, weight) => sum + weight, 0)
  const limbs = segments.map(({ node, nodes, origin, parent }, i) => ({
    node,
    nodes,
    origin,
    parent: parent ? segments.indexOf(parent) : -1,
    shape: shapes[i],
    joint: joints[i],
    share: weights[i] / total,
  }))
  return { limbs: total > 0 ? limbs : [], bottom: low.y }
}
