import { defineComponent, defineEvent } from '../../kernel/ecs/definitions.js'
import { entityRef } from '../../kernel/ecs/entity-fields.js'
import { oneOf, vec3 } from '../../kernel/ecs/fields.js'
import type { Tick } from '../../kernel/loop/schedule.js'
import { moveTowards } from '../../kernel/scene/towards.js'

const schema = {
  /** The entity that is dragged. */
  entity: /* @__PURE__ */ entityRef(),
  /** Where the pointer is on the plane of the drag, in world space. */
  point: /* @__PURE__ */ vec3(),
  /** How far `point` has moved since the last event of this drag. */
  delta: /* @__PURE__ */ vec3(),
  /** Where the entity has to be, in world space, for the pointer to hold it by the spot that was pressed. */
  position: /* @__PURE__ */ vec3(),
  /** Where the entity was when the drag began, in world space. */
  from: /* @__PURE__ */ vec3(),
  /** The simulated entity that is drawn under the pointer, behind the dragged one, or 0. */
  over: /* @__PURE__ */ entityRef(),
}

/** A press on a `Draggable` has moved far enough to be no click. A `Drag` follows in the same tick. */
export const DragStart = /* @__PURE__ */ defineEvent('playset/DragStart', schema)

/** One in each tick of a drag, also while the pointer rests, so that a system can steer a body by it. */
export const Drag = /* @__PURE__ */ defineEvent('playset/Drag', schema)

/**
 * The pointer has let go, and `over` is what the entity was dropped on. Each `DragStart` has one. If the browser took the
 * pointer away, a second finger came down, or the entity is gone, `over` is 0.
 */
export const DragEnd = /* @__PURE__ */ defineEvent('playset/DragEnd', schema)

/** The name of the system that calls the pointer handlers of JSX. */
export const POINTER_HANDLERS = 'playset/pointing'

function followDrags({ world }: Tick): void {
  for (const { entity, position } of world.events(Drag)) {
    if (world.tryGet(entity, Draggable)?.follows) moveTowards(world, entity, position, Infinity)
  }
}

/** Lets the mouse or a finger drag its entity, by what is drawn of it or of its descendants. */
export const Draggable = /* @__PURE__ */ defineComponent(
  'playset/Draggable',
  {
    /** The plane, through the spot that was pressed, in which it moves. `screen` faces the camera, and `xz` is the ground. */
    plane: /* @__PURE__ */ oneOf('screen', 'xy', 'xz', 'yz'),
    /** Whether its Transform follows the pointer. That happens before `onDrag`, which can then snap or limit it. */
    follows: true,
    /** `false` keeps a new drag from starting. */
    enabled: true,
  },
  { systems: [[followDrags, { name: 'playset/dragging', before: POINTER_HANDLERS, idle: () => true }]] },
)
