import {
  applyParent,
  asin,
  atan2,
  composeMatrix,
  decomposeMatrix,
  dot,
  inverseTurn,
  invertMatrix,
  MATRIX_SIZE,
  minus,
  Presentation,
  rotated,
  scaled,
  Transform,
  turnAbout,
  turnProduct,
  type Entity,
  type Given,
  type Quat,
  type Values,
  type Vec3,
  type World,
} from '../../../engine.js'
import type { ModelPose } from '../../meshes/index.js'
import { Collider, RigidBody } from '../components.js'
import { turnBetween } from '../joints/joint-frames.js'
import type { jointSchema } from '../joints/joint-schema.js'
import { Joint } from '../joints/joint.js'
import { transformed, vector } from '../shared/vectors.js'
import { overlaps, quaternionOf, type LimbShape } from './limb-shapes.js'
import type { LimbPlan, RagdollPlan } from './ragdoll-plan.js'
import { RagdollLimb, type ragdollSchema } from './ragdoll-schema.js'

const GRAVITY = 9.81

/** Limbs are of much the same mass, so they need fewer than a joint has by default. */
const SUBSTEPS = 10

/** A limb where the pose has it, in world space. */
interface PlacedLimb extends LimbShape {
  readonly plan: LimbPlan
  /** Where its bone starts. */
  readonly origin: Vec3
  /** A mirrored model's limbs are mirrored along their own X. */
  readonly isMirrored: boolean
}

/** Spawns a model's limbs where its pose has them. Gives `undefined` where it is scaled flat, or to no number. */
export function spawnLimbs(
  world: World,
  model: Entity,
  values: Values<typeof ragdollSchema>,
  plan: RagdollPlan,
  pose: ModelPose,
  options: { readonly velocity: Vec3; readonly isForShow: boolean },
): Entity[] | undefined {
  const toWorld = world.poses.worldMatrix(world.entities.indexOf(model), new Float64Array(MATRIX_SIZE))
  const placed = plan.limbs.map((limb) => place(limb, pose, toWorld))
  if (!placed.every(({ half, position }) => half.x > 0 && Number.isFinite(half.x + dot(position, position))))
    return undefined
  const { layer, mask, mass } = values
  const limbs: Entity[] = []
  for (const limb of placed) {
    const { position, quaternion, half, isBox } = limb
    const { node, nodes, parent, share } = limb.plan
    const { names } = pose.skeleton
    const shape = isBox
      ? { shape: 'box' as const, size: scaled(half, 2) }
      : { shape: 'capsule' as const, radius: half.x, height: half.y * 2 }
    const entity = world.spawn(
      ...(options.isForShow ? [Presentation] : []),
      [Transform, { position, quaternion }],
      [Collider, { ...shape, layer, mask }],
      [
        RigidBody,
        { mass: mass * share, friction: 0.8, linearDamping: 0.05, angularDamping: 1.5, velocity: options.velocity },
      ],
      [
        RagdollLimb,
        {
          ragdoll: model,
          bone: names[node],
          nodes: nodes.map((own) => names[own]),
          matrices: matricesIn(limb, pose, toWorld),
        },
      ],
    )
    if (parent >= 0) {
      const motorForce = values.stiffness * mass * share * GRAVITY * half.y
      world.add(entity, Joint, {
        ...jointBetween(placed[parent], limb),
        to: limbs[parent],
        motorSpeed: 0,
        motorForce,
        substeps: SUBSTEPS,
      })
    }
    // Limbs that start inside each other would be thrown apart, or tremble for good.
    for (const [i, to] of limbs.entries()) {
      if (i !== parent && overlaps(placed[i], limb))
        world.spawnChild(entity, [Joint, { type: 'free', to, substeps: SUBSTEPS }])
    }
    limbs.push(entity)
  }
  return limbs
}

const matrixAt = (matrices: Float64Array, node: number): Float64Array =>
  matrices.slice(node * MATRIX_SIZE, (node + 1) * MATRIX_SIZE)

function matrixOf({ position: p, quaternion: q }: LimbShape): Float64Array {
  const matrix = new Float64Array(MATRIX_SIZE)
  composeMatrix(Float64Array.of(p.x, p.y, p.z, q.x, q.y, q.z, q.w, 1, 1, 1), matrix, 0)
  return matrix
}

function place(plan: LimbPlan, { skeleton, matrices }: ModelPose, toWorld: Float64Array): PlacedLimb {
  const fromRest = matrixAt(skeleton.restMatrices, plan.node)
  invertMatrix(fromRest)
  applyParent(matrices, plan.node * MATRIX_SIZE, fromRest, 0)
  applyParent(toWorld, 0, fromRest, 0)
  const matrix = matrixOf(plan.shape)
  applyParent(fromRest, 0, matrix, 0)
  const { position, quaternion, scale } = decomposeMatrix(matrix)
  const { half, isBox } = plan.shape
  const [x, y, z] = [half.x * Math.abs(scale[0]), half.y * scale[1], half.z * scale[2]]
  const radius = (x + z) / 2
  return {
    plan,
    position: vector(position[0], position[1], position[2]),
    quaternion: quaternionOf(quaternion),
    half: isBox ? vector(x, y, z) : vector(radius, Math.max(radius, y), radius),
    isBox,
    origin: transformed(fromRest, plan.origin),
    isMirrored: scale[0] < 0,
  }
}

function matricesIn(limb: PlacedLimb, { matrices }: ModelPose, toWorld: Float64Array): number[] {
  const toLimb = matrixOf(limb)
  invertMatrix(toLimb)
  return limb.plan.nodes.flatMap((node) => {
    const matrix = matrixAt(matrices, node)
    applyParent(toWorld, 0, matrix, 0)
    applyParent(toLimb, 0, matrix, 0)
    return [...matrix]
  })
}

/** Its limits are about the pose at rest, and are widened to take in the pose that it starts from. */
function jointBetween(parent: PlacedLimb, limb: PlacedLimb): Given<typeof jointSchema> {
  const { shape, joint } = limb.plan
  const side = limb.isMirrored ? -1 : 1
  const mirrored = <Turn extends Vec3>(turn: Turn): Turn => ({ ...turn, y: turn.y * side, z: turn.z * side })
  const axis = mirrored(rotated(joint.axis, inverseTurn(shape.quaternion)))
  const now = turnProduct(inverseTurn(parent.quaternion), limb.quaternion)
  let middle = mirrored(
    turnProduct(inverseTurn(parent.plan.shape.quaternion), turnProduct(joint.lean, shape.quaternion)),
  )
  const axes = turnBetween(vector(0, 0, 1), axis)
  const { x, y, z, w } = shortWay(turnProduct(inverseTurn(turnProduct(middle, axes)), turnProduct(now, axes)))
  const turned = 2 * atan2(z, w)
  // A hinge keeps the twist that the clip gave it, which it would otherwise lose with a jerk.
  if (joint.type === 'hinge') middle = turnProduct(now, turnAbout(axis, -turned))
  return {
    type: joint.type,
    anchor: rotated(minus(limb.origin, limb.position), inverseTurn(limb.quaternion)),
    axis,
    toQuaternion: [middle.x, middle.y, middle.z, middle.w],
    min: Math.min(joint.min, turned),
    max: Math.max(joint.max, turned),
    swing: Math.max(joint.swing, 2 * asin(Math.min(1, Math.max(Math.abs(x), Math.abs(y))))),
  }
}

const shortWay = (q: Quat): Quat => (q.w < 0 ? { x: -q.x, y: -q.y, z: -q.z, w: -q.w } : q)
