import { entityRef, object, oneOf, vec3 } from '../../../engine.js'
import type { Mask } from './collider-schema.js'

export const areaSchema = {
  /** Also meets what it passed between two ticks, nearest first. For bullets. */
  swept: false,
}

export const characterSchema = {
  /** Units per second, in world space. Gravity is the game's to add. Physics writes back what is left of it. */
  velocity: /* @__PURE__ */ vec3(),
  /** The layers that stop it. Default: its collider's mask. */
  blockedBy: /* @__PURE__ */ object<Mask>(null),
  /** The steepest slope that is a floor, in radians. */
  maxSlope: Math.PI / 4,
  /** Keeps it on the floor going downhill, unless it moves up. */
  snapToFloor: true,
  /** In 3D, the highest step that it walks up, in world units. */
  stepHeight: 0.35,
  /** In 2D, makes every contact a wall, for a game seen from above. That is always so on the `xz` plane. */
  topDown: false,
  /** Set it to fall through `oneWay` colliders. Physics clears it. */
  dropThrough: false,
  /** Whether its last move ended on a floor. Physics writes it, and all the fields below. */
  onFloor: false,
  /** Whether its last move met something too steep to be a floor or a ceiling. */
  onWall: false,
  /** Whether its last move met something overhead. */
  onCeiling: false,
  /** The entity of the collider that it stands on, or 0. */
  floor: /* @__PURE__ */ entityRef(),
  /** Of unit length and away from the floor, or zero while there is none. */
  floorNormal: /* @__PURE__ */ vec3(),
  /** Of unit length and away from the wall, or zero while there is none. */
  wallNormal: /* @__PURE__ */ vec3(),
  /** Of unit length and away from the ceiling, or zero while there is none. */
  ceilingNormal: /* @__PURE__ */ vec3(),
}

export const characterHints = {
  velocity: { unit: 'units/s' },
  maxSlope: { min: 0, max: 1.57, step: 0.01, unit: 'rad' },
  stepHeight: { min: 0, step: 0.01, unit: 'units' },
}

const lock = /* @__PURE__ */ oneOf('none', 'x', 'y', 'z', 'xy', 'xz', 'yz', 'xyz')

export const rigidSchema = {
  /** In kilograms, spread over its colliders. */
  mass: 1,
  /** From 0, like ice, up. Between two rigid bodies the lower counts; against anything else, its own. */
  friction: 0.5,
  /** The share of its speed that it keeps in a bounce. Between two rigid bodies the higher counts. */
  restitution: 0,
  /** Drag on `velocity`, per second: at 1, about a third of it is left after a second. */
  linearDamping: 0,
  /** Drag on `angularVelocity`, per second. */
  angularDamping: 0,
  /** Units per second, in world space. Physics holds its length to 400. */
  velocity: /* @__PURE__ */ vec3(),
  /** Radians per second about each world axis. Physics holds it to an eighth of a turn per tick. */
  angularVelocity: /* @__PURE__ */ vec3(),
  /** Multiplies the world's `gravity`. */
  gravityScale: 1,
  /** The world axes that it cannot move along. */
  lockPosition: lock,
  /** The world axes that it cannot turn about. */
  lockRotation: lock,
  /** Sweeps it against moving bodies that are not `swept`, as fast bodies always are against static ones. For bullets. */
  swept: false,
  /** The layers that stop it. Default: its collider's mask. Two rigid bodies collide if each is stopped by the other. */
  blockedBy: /* @__PURE__ */ object<Mask>(null),
}

export const rigidHints = {
  mass: { min: 0.001, step: 0.1, unit: 'kg' },
  friction: { min: 0, max: 2, step: 0.01 },
  restitution: { min: 0, max: 1, step: 0.01 },
  linearDamping: { min: 0, step: 0.1, unit: '1/s' },
  angularDamping: { min: 0, step: 0.1, unit: '1/s' },
  velocity: { unit: 'units/s' },
  angularVelocity: { unit: 'rad/s' },
  gravityScale: { step: 0.1 },
}
