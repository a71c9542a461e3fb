import { defineComponent, object, oneOf, vec3, type Component, type Point, type Values } from '../../engine.js'
import { CollisionEnter, CollisionExit } from './collision-events.js'
import { physicsSystems } from './physics-system.js'
import { Physics } from './physics.js'

/** The names of layers, or `null` for every layer. */
export type Mask = readonly string[] | null

const schema = {
  /** `rect`, `circle` and `polygon` are 2D; the rest are 3D. `hull` and `mesh` take the entity's model. Default `rect`. */
  shape: /* @__PURE__ */ oneOf('rect', 'circle', 'polygon', 'box', 'sphere', 'capsule', 'hull', 'mesh'),
  /** The full, centred extent of a `rect` (x and y) or `box`, in units. Default 1. */
  size: /* @__PURE__ */ vec3(1),
  /** Of a `circle`, `sphere` or `capsule`, in units. Default 0.5. */
  radius: 0.5,
  /** The full height of a `capsule`, caps included, in units. Default 2. */
  height: 2,
  /** The corners of a `polygon`, in order either way round. It may be concave, but must not cross itself. */
  points: /* @__PURE__ */ object<readonly Point[]>([]),
  /** From the entity's origin to the shape's. A 2D shape takes x and y, on either plane. Default 0. */
  offset: /* @__PURE__ */ vec3(),
  /** The name that masks know it by. Default `default`. */
  layer: 'default',
  /** The layers that it is told of. Default: all. */
  mask: /* @__PURE__ */ object<Mask>(null),
  /** In 2D, blocks only the characters that land on it from above. Default false. */
  oneWay: false,
}

export type ColliderValues = Values<typeof schema>

/** The props of `<Collider>` that hear of its own entity's contacts. */
type Listeners = { onEnter: typeof CollisionEnter; onExit: typeof CollisionExit }

/** A shape, scaled with its entity. The nearest body, on the entity or an ancestor, says what it is; by default static. */
export const Collider: Component<typeof schema, Listeners> = /* @__PURE__ */ defineComponent(
  'playset/Collider',
  schema,
  {
    listeners: { onEnter: CollisionEnter, onExit: CollisionExit },
    systems: /* @__PURE__ */ physicsSystems(),
    // A getter, as either of these modules may be loaded first.
    get services() {
      return [Physics]
    },
    onAdd: ({ world, entity }) => world.service(Physics).prepare(entity),
    onChange: { shape: ({ world, entity }) => world.service(Physics).prepare(entity) },
  },
)
