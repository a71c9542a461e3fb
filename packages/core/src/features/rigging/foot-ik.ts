import {
  defineComponent,
  MATRIX_SIZE,
  minus,
  object,
  plus,
  scaled,
  turnBetween,
  unit,
  vec3,
  vectorAt,
  type Component,
  type NoFields,
  type Tick,
  type World,
} from '../../engine.js'
import { CharacterBody, maskRule, raycast, type Mask, type RayHit } from '../collision/index.js'
import { Part, withPoseModifier, type BoundModifier, type ModifierContext } from '../meshes/index.js'
import { AIMING_ORDER, clampWeight, easingHints, easingOf, RUN_TIME, toModelOf } from './aiming.js'
import { bodyOf } from './body-of.js'
import { bendLimb, findLimb, limbSchema, positionOf } from './limb.js'
import { transformed, UP } from './vectors.js'

const schema = {
  ...limbSchema,
  /** How far above and below the model's origin the ground may be, in world units. */
  reach: 0.5,
  /** The layers that count as ground. Default: all. Areas and the character's own colliders never do. */
  mask: /* @__PURE__ */ object<Mask>(null, maskRule),
  /** How much it counts against the clip, from 0 to 1. */
  weight: 1,
  /** The seconds that it takes to follow a step in the ground. */
  fade: 0.1,
  /** How far the ground under the foot is above the model's origin, in the model's units. Its system writes it, and `normal`. */
  lift: 0,
  /** Away from that ground, in the model's space. */
  normal: /* @__PURE__ */ vec3(0, 1, 0),
}

/** Ground whose normal has less of an upward part than this is a wall, which no foot stands on. */
const MIN_UPWARDNESS = 0.5
const DOWN = [0, -1, 0]

function groundUnder(world: World, foot: number, model: number): RayHit | undefined {
  const { at } = world.entities
  const { reach, mask } = world.store(FootIk).columns
  const body = bodyOf(world, model)
  const characters = world.store(CharacterBody)
  if (!(reach[foot] > 0) || (characters.has(body) && !characters.columns.onFloor[body])) return undefined
  const origin = { ...world.worldPosition(at[foot]), y: world.worldPosition(at[model]).y + reach[foot] }
  if (!Number.isFinite(origin.x + origin.y + origin.z)) return undefined
  const hit = raycast(world, {
    origin,
    direction: DOWN,
    distance: 2 * reach[foot],
    mask: mask[foot],
    exclude: at[body],
    areas: false,
  })
  return hit && hit.distance > 0 && hit.normal.y >= MIN_UPWARDNESS ? hit : undefined
}

function findGround({ world, dt }: Tick): void {
  const store = world.store(FootIk)
  for (const index of world.query(FootIk).indices) {
    const model = world.hierarchy.parent(index)
    const hit = model < 0 ? undefined : groundUnder(world, index, model)
    const toModel = hit && toModelOf(world, index)
    const foot = store.at(index)
    const weight = clampWeight(foot.weight)
    const lift = toModel ? (transformed(toModel, 0, hit.point).y + toModel[10]) * weight : 0
    const normal = toModel ? plus(scaled(UP, 1 - weight), unit(transformed(toModel, 0, hit.normal)), weight) : UP
    const share = easingOf(foot.fade, dt)
    foot.lift += (lift - foot.lift) * share
    foot.normal = plus(foot.normal, minus(normal, foot.normal), share)
  }
}

/** The entity indices of the feet of a foot's model, from the top of the skeleton down. */
function feetBeside({ world, index, skeleton }: ModifierContext): number[] {
  const { hierarchy } = world
  const parts = world.store(Part)
  const nodeOf = (part: number): number | undefined => skeleton.byName.get(parts.columns.name[part])
  const feet: number[] = []
  for (let child = hierarchy.firstChild(hierarchy.parent(index)); child >= 0; child = hierarchy.nextSibling(child)) {
    if (parts.has(child) && world.store(FootIk).has(child) && nodeOf(child) !== undefined) feet.push(child)
  }
  return feet.toSorted((a, b) => nodeOf(a)! - nodeOf(b)!)
}

function bind(context: ModifierContext): BoundModifier | undefined {
  const { world, index, skeleton } = context
  const store = world.store(FootIk)
  const limb = findLimb(context, 'FootIk', store.at(index))
  if (!limb) return undefined
  const { lift, normal } = store.columns
  const feet = feetBeside(context)
  let top = limb.upper
  while (skeleton.parents[top] >= 0) top = skeleton.parents[top]
  const sole = new Float64Array(MATRIX_SIZE)
  return {
    nodes: [limb.end],
    size: 5,
    read(out) {
      out[0] = normal.x[index]
      out[1] = normal.y[index]
      out[2] = normal.z[index]
      out[3] = lift[index]
      out[4] = 0
      for (let i = 0; i < feet.length; i++) out[4] = Math.min(out[4], lift[feet[i]])
    },
    apply(pose, values) {
      // The whole body sinks as far as its lowest foot has to, since a leg cannot grow.
      const sink = values[4]
      if (index === feet[0] && sink !== 0) pose.translate(top, scaled(UP, sink))
      for (let i = 0; i < 9; i++) sole[i] = pose.matrices[limb.end * MATRIX_SIZE + i]
      if (values[3] !== sink) bendLimb(pose, limb, plus(positionOf(pose, limb.end), UP, values[3] - sink))
      for (let i = 9; i < MATRIX_SIZE; i++) sole[i] = pose.matrices[limb.end * MATRIX_SIZE + i]
      pose.setMatrix(limb.end, sole)
      pose.rotate(limb.end, turnBetween(UP, vectorAt(values, 0)))
    },
  }
}

/**
 * Puts the foot of its `Part` on the colliders under it, on slopes and stairs. The clip is taken to walk on the level of the
 * model's origin. The foot is raised or lowered by as much as the ground is, and tilted with it, and the body sinks for the
 * lowest foot. It lets go while a `CharacterBody` is in the air.
 */
export const FootIk: Component<typeof schema, NoFields> = /* @__PURE__ */ withPoseModifier(
  /* @__PURE__ */ defineComponent('playset/FootIk', schema, {
    systems: [[findGround, { name: 'playset/foot-ik', ...AIMING_ORDER }]],
    hints: { ...easingHints, reach: { min: 0, step: 0.01, unit: 'units' }, lift: RUN_TIME, normal: RUN_TIME },
  }),
  // First, since it moves the whole body.
  { order: -1, rebindOn: ['upper', 'lower'], bind },
)
