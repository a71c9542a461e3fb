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

const enterSchema = {
  entity: schema.entity,
  other: schema.other,
  normal: schema.normal,
  /** Where they met, in world space. Where a face lies on a larger one, it is in the middle of the smaller. */
  point: /* @__PURE__ */ vec3(),
  /**
   * The velocity of `entity` less that of `other`, before the impact, in units per second: a landing gives a y below 0.
   * A character or a rigid body counts with its `velocity`, a rigid body with its spin at `point` too, and anything
   * else with how far it was moved in this tick.
   */
  relativeVelocity: /* @__PURE__ */ vec3(),
  /**
   * How hard a rigid body was struck: the size of the impulse along `normal` that the impact takes, in kilograms times units per
   * second. It is 0 where neither is a rigid body, or they pass through each other.
   */
  impulse: 0,
}

/** What `onExit` gets. It fits `onEnter` too. */
export type CollisionEvent = HeardEvent<typeof schema>

/** What `onEnter` gets: a `CollisionEvent`, with where and how hard the two met. */
export type CollisionEnterEvent = HeardEvent<typeof enterSchema>

/**
 * Two colliders began to touch. Each side gets one if its mask covers the other's layer.
 *
 * Listeners run in the `physics` phase, once everything has moved: oldest `entity` first, then oldest `other`. What
 * swept areas ran into follows, nearest first. A listener may spawn, destroy and query.
 *
 * An entity that awaits `destroyLater` gets no further enter, so a coin that ends itself in a listener is taken once.
 * It causes none either, except for a contact that it has already heard of: a bullet that ends itself in `onEnter` is
 * still felt by what it hit.
 *
 * A simulated collider never hears of a presentation-only one. That one hears of both kinds, but only through its own
 * `onEnter` and `onExit`, after the simulation's events: `world.on` and `world.events` do not have them.
 */
export const CollisionEnter = /* @__PURE__ */ defineEvent('playset/CollisionEnter', enterSchema)

/**
 * Two colliders parted, or one was destroyed, lost its `Collider` or moved to a layer outside the mask. Each enter has
 * exactly one exit, also across a save and a restore.
 *
 * A destroyed entity's own `onExit` does not run. Reparenting, or a change of shape or body, fires nothing while the
 * two still meet.
 */
export const CollisionExit = /* @__PURE__ */ defineEvent('playset/CollisionExit', schema)
