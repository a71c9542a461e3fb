import { defineComponent, type Component, type EntityContext } from '../ecs/definitions.js'
import { entityRef } from '../ecs/entity-fields.js'
import { object, oneOf, vec3 } from '../ecs/fields.js'
import type { NoFields, Schema } from '../ecs/schema.js'
import type { Mask } from './collider.js'
import { physicsSystems } from './physics-system.js'
import { Physics } from './physics.js'

const rebind = ({ world, entity }: EntityContext): void => world.service(Physics).colliders.noteBodyChange(entity)

function defineBody<S extends Schema>(name: string, schema: S): Component<S, NoFields> {
  return defineComponent(`playset/${name}`, schema, {
    systems: physicsSystems(),
    // A getter, as either of these modules may be loaded first.
    get services() {
      return [Physics]
    },
    onAdd: rebind,
    onRemove: rebind,
  })
}

/** Blocks, and never meets another static body. It is what a collider with no body is. */
export const StaticBody: Component<NoFields, NoFields> = /* @__PURE__ */ defineBody('StaticBody', {})

/** Is moved by its Transform, and carries and pushes what it meets. */
export const KinematicBody: Component<NoFields, NoFields> = /* @__PURE__ */ defineBody('KinematicBody', {})

const area = {
  /** Also meets what it passed between two ticks, nearest first. For bullets. */
  swept: false,
}

/** Notices what overlaps it, and blocks nothing. */
export const Area: Component<typeof area, NoFields> = /* @__PURE__ */ defineBody('Area', area)

const character = {
  /** Units per second, in world space. Gravity is the game's to add. Physics writes back what is left of it. */
  velocity: /* @__PURE__ */ vec3(),
  /** The layers that stop it. Default: its collider's mask. */
  blockedBy: /* @__PURE__ */ object<Mask>(null),
  /** The steepest slope that is a floor, in radians. */
  maxSlope: Math.PI / 4,
  /** Keeps it on the floor going downhill, unless it moves up. */
  snapToFloor: true,
  /** In 3D, the highest step that it walks up. */
  stepHeight: 0.35,
  /** In 2D, makes every contact a wall, for a game seen from above. That is always so on the `xz` plane. */
  topDown: false,
  /** Set it to fall through `oneWay` colliders. Physics clears it. */
  dropThrough: false,
  onFloor: false,
  onWall: false,
  onCeiling: false,
  /** The entity of the collider that it stands on, or 0. */
  floor: /* @__PURE__ */ entityRef(),
  /** Each normal points away from the surface, and is zero while there is no such contact. */
  floorNormal: /* @__PURE__ */ vec3(),
  wallNormal: /* @__PURE__ */ vec3(),
  ceilingNormal: /* @__PURE__ */ vec3(),
}

/** Moves by its `velocity` in the physics phase, and slides along what blocks it. */
export const CharacterBody: Component<typeof character, NoFields> = /* @__PURE__ */ defineBody(
  'CharacterBody',
  character,
)

const lock = /* @__PURE__ */ oneOf('none', 'x', 'y', 'z', 'xy', 'xz', 'yz', 'xyz')

const rigid = {
  /** In kilograms, spread over its colliders. */
  mass: 1,
  /** Between two rigid bodies, the lower friction and the higher restitution count. */
  friction: 0.5,
  /** From 0, no bounce, to 1. */
  restitution: 0,
  linearDamping: 0,
  angularDamping: 0,
  /** Units per second, in world space. */
  velocity: /* @__PURE__ */ vec3(),
  /** Radians per second about each world axis. */
  angularVelocity: /* @__PURE__ */ vec3(),
  /** Multiplies the world's `gravity`. */
  gravityScale: 1,
  /** The world axes that it cannot move along, and those that it cannot turn about. */
  lockPosition: lock,
  lockRotation: lock,
  /** Sweeps it against moving bodies too, as fast bodies always are against static ones. For bullets. */
  swept: false,
  /** The layers that stop it. Default: its collider's mask. Two rigid bodies collide if each is stopped by the other. */
  blockedBy: /* @__PURE__ */ object<Mask>(null),
  /** What impulses have yet to turn it by: their torque about its origin, and the sum of those at a point. Physics clears them. */
  pendingTorque: /* @__PURE__ */ vec3(),
  pendingImpulse: /* @__PURE__ */ vec3(),
}

/** Is moved by gravity and by what it hits. 3D only. Writing its Transform moves it. */
export const RigidBody: Component<typeof rigid, NoFields> = /* @__PURE__ */ defineBody('RigidBody', rigid)
