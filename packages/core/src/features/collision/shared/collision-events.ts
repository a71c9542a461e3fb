import { defineEvent, entityRef, vec3, type HeardEvent } from '../../../engine.js'

/** What an enter and an exit both hold. */
const schema = {
  /** The entity of the collider that is told. */
  entity: /* @__PURE__ */ entityRef(),
  /** The entity of the collider that it met. In an exit, either may be gone. */
  other: /* @__PURE__ */ entityRef(),
  /** From `other` towards `entity`, as they met: a landing gives (0, 1, 0). */
  normal: /* @__PURE__ */ vec3(),
}

/** What `onEnter` and `onExit` get. */
export type CollisionEvent = HeardEvent<typeof schema>

/** Two colliders began to touch. Each side gets one if its mask covers the other's layer. */
export const CollisionEnter = /* @__PURE__ */ defineEvent('playset/CollisionEnter', schema)

/** They parted, or one was destroyed, lost its collider or changed layer. Each enter has one exit. */
export const CollisionExit = /* @__PURE__ */ defineEvent('playset/CollisionExit', schema)
