// What `LookAt` and `TwoBoneIk` share: a goal in the world, and a weight that fades.

import {
  invertMatrix,
  MATRIX_SIZE,
  moveTowards,
  object,
  plus,
  resolvePoint,
  target,
  vec3,
  vectorAt,
  type Point,
  type Values,
  type Vec3,
  type World,
} from '../../engine.js'
import { pointRule } from '../collision/index.js'
import { transformed } from './vectors.js'

export const aimingSchema = {
  /** The entity to aim at. While there is none, and no `point`, the clip has the bones again. */
  target: /* @__PURE__ */ target(),
  /** A point in the world to aim at while there is no `target`. */
  point: /* @__PURE__ */ object<Point | null>(null, pointRule),
  /** Added to the target's position, in world space, as for the height of its eyes. */
  offset: /* @__PURE__ */ vec3(),
  /** How much it counts against the clip, from 0 to 1. */
  weight: 1,
  /** The seconds that it takes to set in and to let go. */
  fade: 0.2,
  /** The weight that it has reached. Its system writes it, and all the fields below. */
  influence: 0,
}

export const RUN_TIME = { runTime: true }
export const easingHints = { weight: { min: 0, max: 1, step: 0.01 }, fade: { min: 0, max: 2, unit: 's' } }
export const aimingHints = { ...easingHints, influence: RUN_TIME }

const matrix = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

/** The matrix that takes the world into the space of a part's model, lent until the next call. */
export function toModelOf(world: World, part: number): Float64Array | undefined {
  const model = world.hierarchy.parent(part)
  return model >= 0 && invertMatrix(world.poses.worldMatrix(model, matrix)) ? matrix : undefined
}

/** Fades the `influence` of a part's component, and gives its goal in the model's space, if it has one. */
export function followGoal(
  world: World,
  part: number,
  values: Values<typeof aimingSchema>,
  dt: number,
): Vec3 | undefined {
  const atTarget = values.target ? resolvePoint(world, values.target) : undefined
  const point = atTarget ? plus(atTarget, values.offset) : values.point && resolvePoint(world, values.point)
  const toModel = point && Number.isFinite(point.x + point.y + point.z) ? toModelOf(world, part) : undefined
  const wanted = toModel ? clampWeight(values.weight) : 0
  const most = values.fade > 0 ? dt / values.fade : 1
  const { influence } = values
  // A step from NaN would stay NaN for good.
  if (influence !== wanted) values.influence = Number.isNaN(influence) ? wanted : moveTowards(influence, wanted, most)
  return toModel && plus(transformed(toModel, 0, point!), vectorAt(toModel, 9))
}

export const clampWeight = (weight: number): number => Math.max(0, Math.min(1, weight)) || 0

/** The share of the way to go in one tick, so as to have gone most of it after `fade` seconds. */
export const easingOf = (fade: number, dt: number): number => (fade > 0 ? (3 * dt) / (fade + 3 * dt) : 1)

/** Where the systems run: once clips and bodies have moved. */
export const AIMING_ORDER = { phase: 'late', after: 'playset/animate', whileFrozen: false } as const

export const needsPart = (tag: string): string => `a ${tag} needs a bone. Put it inside the <Part> of that bone.`
