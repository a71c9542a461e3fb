import {
  defineEvent,
  entityRef,
  i32,
  object,
  oneOf,
  target,
  vec3,
  type FieldRule,
  type HeardEvent,
  type Point,
  type Values,
} from '../../../engine.js'
import { pointRule } from '../shared/field-rules.js'

const numberRule: FieldRule = {
  expectation: 'a finite number, or null',
  accepts: (value) => value === null || Number.isFinite(value),
}

const quaternionRule: FieldRule = {
  expectation: '[x, y, z, w] as finite numbers, or null',
  accepts: (value) => value === null || (Array.isArray(value) && value.length === 4 && value.every(Number.isFinite)),
}

export const jointSchema = {
  /**
   * `fixed` allows no motion. A `hinge` turns about `axis`, a `slider` moves along it, and a `ball` turns every way. A
   * `spring` pulls and pushes towards its `length`, and a `rope` only keeps within it. In 2D a ball is a hinge.
   * A `free` joint holds nothing, and only keeps the two from colliding.
   */
  type: /* @__PURE__ */ oneOf('fixed', 'hinge', 'ball', 'slider', 'spring', 'rope', 'free'),
  /** The partner: an entity, a ref or a name. A name is looked up when the joint starts. Default: the world. */
  to: /* @__PURE__ */ target(),
  /** Where it holds, in its entity's own space, scale included. */
  anchor: /* @__PURE__ */ vec3(),
  /** In its entity's own space. A 2D hinge ignores it, and turns about the third axis of the world. Default Y. */
  axis: /* @__PURE__ */ vec3(0, 1, 0),
  /**
   * Where it holds the partner, in that one's own space. Default: where `anchor` is at the start, except that a spring
   * or rope runs to the origin of its `to`.
   */
  toAnchor: /* @__PURE__ */ object<Point | null>(null, pointRule),
  /** The rotation of its entity in the partner's space that counts as not turned. Default: that at the start. */
  toQuaternion: /* @__PURE__ */ object<readonly number[] | null>(null, quaternionRule),
  /** The lowest `position` of a hinge, slider or ball. An angle is held to ±π once there is a limit. */
  min: -Infinity,
  /** The highest `position` of a hinge, slider or ball. */
  max: Infinity,
  /** How far a ball's `axis` may lean to each side, in radians. */
  swing: Math.PI,
  /** Of a spring at rest or a taut rope, in world units. Default: the distance between its ends at the start. */
  length: /* @__PURE__ */ object<number | null>(null, numberRule),
  /** How stiff a spring or a `motorTarget` is: the swings per second that it makes, whatever the mass. */
  frequency: 2,
  /** How soon those swings die down. At 0 they go on, and from 1 there are none. */
  damping: 0.3,
  /** Drives a hinge, slider or ball, in radians or units per second. 0 is a brake. Default: no motor. */
  motorSpeed: /* @__PURE__ */ object<number | null>(null, numberRule),
  /** Draws it to this `position` like a spring, in place of `motorSpeed`. A ball is also drawn upright. */
  motorTarget: /* @__PURE__ */ object<number | null>(null, numberRule),
  /** The most force or torque that the motor has. With a `motorSpeed` of 0, that is the joint's friction. */
  motorForce: Infinity,
  /**
   * The force that tears its ends apart, in kilogram-units per second squared: newtons, in a game in metres. A joint
   * that can break gives by up to a centimetre. Torque does not count, and neither does force along a slider.
   */
  breakForce: Infinity,
  /**
   * Whether the two bodies block each other. Those of a spring or rope always do. For a hinge to the world, the other is
   * each static collider that the body starts inside or fits exactly, so that it could turn neither way.
   */
  collide: false,
  /**
   * The steps, from 4 to 255, in which each tick is solved for its bodies and all that they touch. More cost time, and
   * let a light chain carry more without stretching. The highest among a body's joints counts.
   */
  substeps: /* @__PURE__ */ i32(24),
  /** Physics sets it when the joint breaks. Set it to let go, and clear it to join again from the present poses. */
  broken: false,
  /**
   * The radians that a hinge or ball has turned about `axis`, within ±π, the units that a slider has moved along it, or
   * the present length of a spring or rope. Physics writes it.
   */
  position: 0,
}

export const jointHints = {
  to: { entityName: true },
  anchor: { step: 0.1, unit: 'units' },
  swing: { min: 0, max: 3.15, step: 0.01, unit: 'rad' },
  frequency: { min: 0, max: 30, step: 0.1, unit: 'Hz' },
  damping: { min: 0, max: 2, step: 0.01 },
  motorForce: { min: 0 },
  breakForce: { min: 0 },
  substeps: { min: 4, max: 255, step: 1 },
  broken: { runTime: true },
  position: { runTime: true },
}

/** What a game sets of a joint. */
export type JointValues = Readonly<Omit<Values<typeof jointSchema>, 'position'>>

const breakSchema = {
  /** The entity of the `Joint`. */
  entity: /* @__PURE__ */ entityRef(),
  /** Its partner, or 0 for the world. */
  other: /* @__PURE__ */ entityRef(),
  /** Where its anchor is, in world space. */
  point: /* @__PURE__ */ vec3(),
}

/** What `onBreak` gets. */
export type JointBreakEvent = HeardEvent<typeof breakSchema>

/** A joint's `breakForce` was exceeded. Listeners run in the `physics` phase, after those of collisions. */
export const JointBreak = /* @__PURE__ */ defineEvent('playset/JointBreak', breakSchema)
