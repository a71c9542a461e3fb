import { entityRef, oneOf, quat } from '../../../engine.js'

export const vehicleSchema = {
  /** From -1 to 1. It drives along its own +Z, or back. Against the way that it is moving, it brakes first. */
  throttle: 0,
  /** From -1, full left, to 1, full right. At speed the wheels turn only as far as they can grip. */
  steer: 0,
  /** From 0 to 1, at which the wheels brake with all their grip. */
  brake: 0,
  /** Units per second on level ground. In reverse it is half as fast. */
  maxSpeed: 20,
  /** Units per second squared at full throttle, whatever its mass. It climbs a slope of 45 degrees with 8. */
  acceleration: 8,
  /** How far the wheels turn at low speed, in radians. */
  maxSteer: 0.6,
  /** Units per second along its own +Z. Physics writes it, and the field below. */
  speed: 0,
  /** What `steer` has eased to, so that keys do not jerk the wheels. */
  steering: 0,
}

const RUN_TIME = { runTime: true }

export const vehicleHints = {
  throttle: { min: -1, max: 1, step: 0.05, runTime: true },
  steer: { min: -1, max: 1, step: 0.05, runTime: true },
  brake: { min: 0, max: 1, step: 0.05, runTime: true },
  maxSpeed: { min: 0, unit: 'units/s' },
  acceleration: { min: 0, unit: 'units/s²' },
  maxSteer: { min: 0, max: 1.2, step: 0.01, unit: 'rad' },
  speed: { unit: 'units/s', runTime: true },
  steering: RUN_TIME,
}

export const wheelSchema = {
  /** In world units, whatever the scale. */
  radius: 0.35,
  /** How far it springs up or down from where it is put, which is where it rests under the vehicle's weight. */
  travel: 0.2,
  /** How stiff its spring is: the bounces per second that the vehicle makes, whatever its mass. */
  frequency: 1.8,
  /** How soon those bounces die down. At 0 they go on, and from 1 there are none. */
  damping: 0.6,
  /** The friction of its tyre. At 0.1 it is on ice. */
  grip: 1.5,
  /** Whether it steers. Default: those in the front half do. */
  steers: /* @__PURE__ */ oneOf('auto', 'yes', 'no'),
  /** Whether the engine turns it. */
  drives: true,
  /** The entity of the collider that it is on, or 0 in the air. Physics writes it, and all the fields below. */
  ground: /* @__PURE__ */ entityRef(),
  /** The units per second at which it slides sideways, as for skid marks. */
  slip: 0,
  /** How far it is steered to the left, in radians. */
  angle: 0,
  /** How far it has rolled, in radians within ±π. */
  roll: 0,
  /** How fast it rolls, in radians per second. */
  rollSpeed: 0,
  /** How far its Transform is above `restY`. */
  lift: 0,
  /** The y that the game last gave its Transform. */
  restY: 0,
  /** The rotation that the game last gave its Transform. */
  restQuaternion: /* @__PURE__ */ quat(),
}

export const wheelHints = {
  radius: { min: 0.01, step: 0.05, unit: 'units' },
  travel: { min: 0, step: 0.05, unit: 'units' },
  frequency: { min: 0.5, max: 6, step: 0.1, unit: 'Hz' },
  damping: { min: 0, max: 2, step: 0.01 },
  grip: { min: 0, max: 4, step: 0.05 },
  ground: RUN_TIME,
  slip: RUN_TIME,
  angle: RUN_TIME,
  roll: RUN_TIME,
  rollSpeed: RUN_TIME,
  lift: RUN_TIME,
  restY: RUN_TIME,
  restQuaternion: RUN_TIME,
}
