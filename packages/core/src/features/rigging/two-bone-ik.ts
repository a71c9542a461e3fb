import {
  defineComponent,
  lengthOf,
  minus,
  plus,
  vec3,
  vectorAt,
  type Component,
  type NoFields,
  type Tick,
} from '../../engine.js'
import { withPoseModifier, type BoundModifier, type ModifierContext } from '../meshes/index.js'
import { AIMING_ORDER, aimingHints, aimingSchema, followGoal, RUN_TIME } from './aiming.js'
import { bendLimb, findLimb, limbSchema, positionOf } from './limb.js'

const schema = {
  ...limbSchema,
  /** The direction for the elbow or the knee to point in, in the model's space. Default: as in the clip. */
  pole: /* @__PURE__ */ vec3(),
  ...aimingSchema,
  /** Where it last reached for, in the model's space. */
  goal: /* @__PURE__ */ vec3(),
}

function aimLimbs({ world, dt }: Tick): void {
  const store = world.store(TwoBoneIk)
  for (const index of world.query(TwoBoneIk).indices) {
    const ik = store.at(index)
    const goal = followGoal(world, index, ik, dt)
    if (goal) ik.goal = goal
  }
}

function bind(context: ModifierContext): BoundModifier | undefined {
  const { world, index } = context
  const store = world.store(TwoBoneIk)
  const limb = findLimb(context, 'TwoBoneIk', store.at(index))
  const { goal, pole, influence } = store.columns
  const columns = [goal.x, goal.y, goal.z, pole.x, pole.y, pole.z, influence]
  return (
    limb && {
      nodes: [limb.end],
      size: columns.length,
      read(out) {
        for (let i = 0; i < columns.length; i++) out[i] = columns[i][index]
      },
      apply(pose, values) {
        const weight = values[6]
        if (weight === 0) return
        const end = positionOf(pose, limb.end)
        const direction = vectorAt(values, 3)
        const reached = plus(end, minus(vectorAt(values, 0), end), weight)
        bendLimb(pose, limb, reached, direction, lengthOf(direction) > 0 ? weight : 0)
      },
    }
  )
}

/**
 * Bends the two bones above its `Part`, so that the part is on a target: a hand on a lever. A target that is out of reach is
 * pointed at.
 */
export const TwoBoneIk: Component<typeof schema, NoFields> = /* @__PURE__ */ withPoseModifier(
  /* @__PURE__ */ defineComponent('playset/TwoBoneIk', schema, {
    systems: [[aimLimbs, { name: 'playset/two-bone-ik', ...AIMING_ORDER }]],
    hints: { ...aimingHints, goal: RUN_TIME },
  }),
  // After `LookAt`, which may turn the chest that an arm hangs on.
  { order: 1, rebindOn: ['upper', 'lower'], bind },
)
