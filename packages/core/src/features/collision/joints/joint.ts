// Joints, in either space. `joints.ts` follows the components and their partners, `joint-stepper.ts` takes each joint
// through a step, and a space supplies a `JointBackEnd`. A game with no `Joint` has only the back ends.

import { defineComponent, defineService, type Component, type EntityContext, type Service } from '../../../engine.js'
import { Physics, systems } from '../components.js'
import { JointBreak, jointHints, jointSchema } from './joint-schema.js'
import type { JointState } from './joint-state.js'
import { Joints } from './joints.js'

const WorldJoints: Service<Joints> = /* @__PURE__ */ defineService('playset/Joints', {
  create(world) {
    const physics = world.service(Physics)
    physics.joints = new Joints(physics, Joint)
    return physics.joints
  },
  save: (joints) => joints.save(),
  // A difference in a joint soon shows in the components.
  hash: () => undefined,
  restore: (joints, saved) => joints.restore(saved as JointState[] | undefined),
})

function addJoint({ world, entity }: EntityContext): void {
  world.service(WorldJoints)
  if (entity > 0) return
  const presentation = world.service(Physics).startPresentation()
  presentation.joints ??= new Joints(presentation, Joint)
}

/** Holds the body at or above its entity to another body, or to the world. One of the two has to be a rigid body. */
export const Joint: Component<typeof jointSchema, { onBreak: typeof JointBreak }> = /* @__PURE__ */ defineComponent(
  'playset/Joint',
  jointSchema,
  {
    listeners: { onBreak: JointBreak },
    systems,
    services: [Physics, WorldJoints],
    hints: jointHints,
    onAdd: addJoint,
  },
)
