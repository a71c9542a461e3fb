import { entityRef, object, oneOf, vec3 } from '../../../engine.js'
import type { Mask } from './collider-schema.js'
import { maskRule } from './field-rules.js'

export const areaSchema = {
  /**
   * Also meets what lay on the straight line from its last position, nearest first, so that a bullet cannot jump a thin
   * wall. What it passed through gets its exit in the next tick.
   */
  swept: false,
}

export const characterSchema = {
  /** Units per second, in world space. Gravity is the game's to add. Physics writes back what is left of it. */
  velocity: /* @__PURE__ */ vec3(),
  /** The layers that stop it. An `Area` never does. Default: its collider's mask. */
  blockedBy: /* @__PURE__ */ object<Mask>(null, maskRule),
  /** The steepest slope that is a floor, in radians. In 2D ceilings have the same limit, and the rest are walls. */
  maxSlope: Math.PI / 4,
  /**
   * Keeps it on the floor downhill and over crests, unless `velocity.y` is above 0. Snapping reaches as far down as
   * `maxSlope` could lead in that tick's move: at 45 degrees, a dash of 1 unit a tick is snapped down a step of 1 unit.
   * Turn it off for a dash.
   */
  snapToFloor: true,
  /** In 3D, the highest step that it walks up, in world units. In 2D, give stairs a ramp as their collider. */
  stepHeight: 0.35,
  /**
   * In 2D, makes every contact a wall, for a game seen from above. That is always so on the `xz` plane, where
   * `velocity.y` is never blocked.
   */
  topDown: false,
  /**
   * Set it to fall through `oneWay` colliders. Physics clears it after one tick, so the next platform down catches the
   * character. Keep setting it to pass them all.
   */
  dropThrough: false,
  /**
   * The share of its speed into a surface that it keeps in a bounce, from 0 up. A bounce off a floor counts as `onFloor`
   * for that tick, and one too small to outlast a tick ends at rest. A kinematic body adds its own speed.
   */
  restitution: 0,
  /**
   * In kilograms: its weight on a rigid body that it stands on, by the world's `gravity`. A body carries at most 20
   * times its own mass. At 0 the character weighs nothing.
   */
  mass: 70,
  /** Whether its last move ended on a floor. Physics writes it, and all the fields below. */
  onFloor: false,
  /** Whether its last move went into something too steep to be a floor or a ceiling. */
  onWall: false,
  /** Whether its last move went into something overhead. */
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
  velocity: { unit: 'units/s', runTime: true },
  maxSlope: { min: 0, max: 1.57, step: 0.01, unit: 'rad' },
  stepHeight: { min: 0, step: 0.01, unit: 'units' },
  restitution: { min: 0, max: 1, step: 0.01 },
  mass: { min: 0, step: 1, unit: 'kg' },
  dropThrough: { runTime: true },
  onFloor: { runTime: true },
  onWall: { runTime: true },
  onCeiling: { runTime: true },
  floor: { runTime: true },
  floorNormal: { runTime: true },
  wallNormal: { runTime: true },
  ceilingNormal: { runTime: true },
}

const lock = /* @__PURE__ */ oneOf('none', 'x', 'y', 'z', 'xy', 'xz', 'yz', 'xyz')

export const rigidSchema = {
  /** In kilograms, spread over its colliders by volume, or in 2D by area. */
  mass: 1,
  /** From 0, like ice, up. Between two rigid bodies the lower counts; against anything else, its own. */
  friction: 0.5,
  /** The share of its speed that it keeps in a bounce. Between two rigid bodies the higher counts. */
  restitution: 0,
  /** Drag on `velocity`, per second: at 1, about a third of it is left after a second. */
  linearDamping: 0,
  /** Drag on `angularVelocity`, per second. */
  angularDamping: 0,
  /** Units per second, in world space. Physics holds it to 400 metres a second. */
  velocity: /* @__PURE__ */ vec3(),
  /** Radians per second about each world axis. Physics holds it to an eighth of a turn per tick. */
  angularVelocity: /* @__PURE__ */ vec3(),
  /** Multiplies the world's `gravity`. */
  gravityScale: 1,
  /** The world axes that it cannot move along. */
  lockPosition: lock,
  /**
   * The world axes that it cannot turn about. With one or two locked, it resists turning equally about the free ones,
   * and does not wobble.
   */
  lockRotation: lock,
  /**
   * Sweeps it against moving bodies, as fast bodies always are against static ones. Two swept bodies can still pass
   * through each other. An `Area` notices a body at any speed without it.
   */
  swept: false,
  /**
   * The layers that stop it. Two rigid bodies collide if each is stopped by the other. It passes through what its mask
   * covers and this does not, and is told of it. A fast body halts there for the rest of that tick. Default: its
   * collider's mask.
   */
  blockedBy: /* @__PURE__ */ object<Mask>(null, maskRule),
}

export const rigidHints = {
  mass: { min: 0.001, step: 0.1, unit: 'kg' },
  friction: { min: 0, max: 2, step: 0.01 },
  restitution: { min: 0, max: 1, step: 0.01 },
  linearDamping: { min: 0, step: 0.1, unit: '1/s' },
  angularDamping: { min: 0, step: 0.1, unit: '1/s' },
  velocity: { unit: 'units/s', runTime: true },
  angularVelocity: { unit: 'rad/s', runTime: true },
  gravityScale: { step: 0.1 },
}
