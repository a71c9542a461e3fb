import {
  angleDifference,
  atan2,
  cos,
  defineComponent,
  invertMatrix,
  MATRIX_SIZE,
  minus,
  sin,
  turnAbout,
  vec3,
  vectorAt,
  type Component,
  type NoFields,
  type Tick,
  type Vec3,
} from '../../engine.js'
import { withPoseModifier, type BoundModifier, type ModifierContext } from '../meshes/index.js'
import { AIMING_ORDER, aimingHints, aimingSchema, easingOf, followGoal, needsPart, RUN_TIME } from './aiming.js'
import { transformed, UP } from './vectors.js'

const schema = {
  /** The direction that the bone faces while the model is at rest, in the model's space. */
  forward: /* @__PURE__ */ vec3(0, 0, 1),
  /**
   * The most radians that it turns from the clip's pose, sideways and up or down. It lets go of what is behind it, unless
   * this is π or more, as for a turret.
   */
  limit: 1.3,
  ...aimingSchema,
  /** Where it looks, in radians about the model's Y from +Z. */
  yaw: 0,
  /** And in radians above level. */
  pitch: 0,
}

/** From this many radians to the side on, a limited bone turns back, to be straight when its goal is right behind. */
const LETS_GO_AT = 2.2

const local = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

const yawOf = ({ x, z }: Vec3): number => atan2(x, z)
const pitchOf = ({ x, y, z }: Vec3): number => atan2(y, Math.sqrt(x * x + z * z))

function aimLooks({ world, dt }: Tick): void {
  const store = world.store(LookAt)
  for (const index of world.query(LookAt).indices) {
    const look = store.at(index)
    const share = look.influence > 0 ? easingOf(look.fade, dt) : 1
    const goal = followGoal(world, index, look, dt)
    if (!goal) continue
    const way = minus(goal, vectorAt(world.poses.localMatrix(index, local), 9))
    look.yaw = angleDifference(0, look.yaw + angleDifference(look.yaw, yawOf(way)) * share)
    look.pitch += (pitchOf(way) - look.pitch) * share
  }
}

function bind({ world, index, skeleton, node, report }: ModifierContext): BoundModifier | undefined {
  if (node < 0) return report(needsPart('LookAt'))
  const { yaw, pitch, influence, limit, forward } = world.store(LookAt).columns
  const toBone = skeleton.restMatrices.slice(node * MATRIX_SIZE, (node + 1) * MATRIX_SIZE)
  invertMatrix(toBone)
  return {
    nodes: [node],
    size: 8,
    // As a direction, since frames would blend a yaw the long way round.
    read(out) {
      out[0] = sin(yaw[index]) * cos(pitch[index])
      out[1] = sin(pitch[index])
      out[2] = cos(yaw[index]) * cos(pitch[index])
      out[3] = forward.x[index]
      out[4] = forward.y[index]
      out[5] = forward.z[index]
      out[6] = influence[index]
      out[7] = Math.max(0, Math.min(Math.PI, limit[index]))
    },
    apply(pose, values) {
      const most = values[7]
      if (values[6] === 0) return
      const wanted = vectorAt(values, 0)
      const facing = transformed(pose.matrices, node * MATRIX_SIZE, transformed(toBone, 0, vectorAt(values, 3)))
      const sideways = angleDifference(yawOf(facing), yawOf(wanted))
      const kept =
        most < Math.PI ? Math.min(1, (Math.PI - Math.abs(sideways)) / (Math.PI - Math.max(most, LETS_GO_AT))) : 1
      const limited = (radians: number): number => Math.max(-most, Math.min(most, radians)) * kept * values[6]
      // Up or down first and then round, so that the head does not roll.
      const right = { x: -cos(yawOf(facing)), y: 0, z: sin(yawOf(facing)) }
      pose.rotate(node, turnAbout(right, limited(pitchOf(wanted) - pitchOf(facing))))
      pose.rotate(node, turnAbout(UP, limited(sideways)))
    },
  }
}

/** Turns the bone of its `Part` towards a target, on top of the clip: a head, an eye or a turret. */
export const LookAt: Component<typeof schema, NoFields> = /* @__PURE__ */ withPoseModifier(
  /* @__PURE__ */ defineComponent('playset/LookAt', schema, {
    systems: [[aimLooks, { name: 'playset/look-at', ...AIMING_ORDER }]],
    hints: { ...aimingHints, limit: { min: 0, max: 3.15, step: 0.01, unit: 'rad' }, yaw: RUN_TIME, pitch: RUN_TIME },
  }),
  { bind },
)
