import {
  defineComponent,
  entityRef,
  object,
  vec3,
  type Component,
  type Entity,
  type NoFields,
  type Point,
} from '../../../engine.js'
import type { Mask } from '../shared/collider-schema.js'
import { maskRule, pointRule } from '../shared/field-rules.js'

const MAX_BONES = 64

export const ragdollSchema = {
  /** Of all its limbs together, in kilograms. */
  mass: 70,
  /** The friction in its joints: 0 is limp, and 1 about holds a limb out against gravity. */
  stiffness: 0.1,
  /** The layer of its limbs' colliders. */
  layer: 'ragdoll',
  /** The layers that stop its limbs. Without its own `layer`, they pass through each other. Default: all. */
  mask: /* @__PURE__ */ object<Mask>(null, maskRule),
  /** The names of up to 64 bones that get a body each. The others move with the one above them. Default: by size. */
  bones: /* @__PURE__ */ object<readonly string[]>([], {
    accepts: (names) =>
      Array.isArray(names) && names.length <= MAX_BONES && names.every((name) => typeof name === 'string'),
    expectation: `a list of up to ${MAX_BONES} names of bones`,
  }),
  /** A blow, in newton-seconds and world space. The next physics phase deals it and sets it to zero. */
  impulse: /* @__PURE__ */ vec3(),
  /** Where in the world the `impulse` lands. Default: all over, and more so higher up, which topples the body. */
  point: /* @__PURE__ */ object<Point | null>(null, pointRule),
  /** The velocity that it starts with. Default: that of its `CharacterBody` or `RigidBody`, even one just removed. */
  velocity: /* @__PURE__ */ object<Point | null>(null, pointRule),
  /** The entities of its limbs, the hips first. Its system writes it, and all the fields below. */
  limbs: /* @__PURE__ */ object<readonly Entity[]>([]),
  /** The entity that follows the limbs: the character, or else the model's own. */
  carrier: /* @__PURE__ */ entityRef(),
  /** From the model's feet to that entity, in world space. */
  offset: /* @__PURE__ */ vec3(),
  /** Where in the world it last put that entity. */
  position: /* @__PURE__ */ vec3(),
  /** The entities whose colliders it has turned off. */
  disabled: /* @__PURE__ */ object<readonly Entity[]>([]),
}

const RUN_TIME = { runTime: true }

export const ragdollHints = {
  mass: { min: 0.1, step: 1, unit: 'kg' },
  stiffness: { min: 0, max: 1, step: 0.01 },
  impulse: { unit: 'N·s', runTime: true },
  velocity: RUN_TIME,
  limbs: RUN_TIME,
  carrier: RUN_TIME,
  offset: RUN_TIME,
  position: RUN_TIME,
  disabled: RUN_TIME,
}

const limbSchema = {
  /** The entity of the `Ragdoll`. */
  ragdoll: /* @__PURE__ */ entityRef(),
  /** The name of its bone. */
  bone: '',
  /** The names of all the nodes that move with it. */
  nodes: /* @__PURE__ */ object<readonly string[]>([]),
  /** The matrix of each of those in the limb's own space, `MATRIX_SIZE` numbers each. */
  matrices: /* @__PURE__ */ object<readonly number[]>([]),
}

/** Marks a body that a `Ragdoll` has spawned, so that a ray or a collision can tell whose it is. */
export const RagdollLimb: Component<typeof limbSchema, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/RagdollLimb',
  limbSchema,
  { hints: { ragdoll: RUN_TIME, bone: RUN_TIME, nodes: RUN_TIME, matrices: RUN_TIME } },
)
