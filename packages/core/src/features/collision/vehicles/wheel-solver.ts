// Finds the impulses that the wheels give a chassis in a tick, by going over them a few times. Springs are solved with
// the speed that the tick ends on, so no stiffness or mass makes them unstable.

import { cross, dot, minus, plus, scaled, type Vec3 } from '../../../engine.js'
import { ZERO } from '../shared/vectors.js'
import type { Chassis } from './vehicle-back-end.js'

const ROUNDS = 8

/** A tyre's forces act this share of the way up to the centre of mass, so that the body leans but does not roll over. */
const RAISE = 0.75

/** The share of its depth that a wheel at the end of its travel is pushed out by in a tick. */
const BUMP_RECOVERY = 0.2

/** A wheel on the ground. Forces are in newtons. */
export interface WheelContact {
  readonly point: Vec3
  readonly normal: Vec3
  /** Along the ground: the way it rolls, and its left. */
  readonly forward: Vec3
  readonly side: Vec3
  readonly groundVelocity: Vec3
  /** The force of its spring now, and how that changes with compression and with the speed of compression. */
  readonly load: number
  readonly stiffness: number
  readonly damping: number
  /** How much further it can be compressed. It is negative beyond that. */
  readonly room: number
  readonly grip: number
  /** The engine's force, along `forward`. */
  readonly drive: number
  /** The most force with which it resists rolling. */
  readonly brake: number
}

/** What the wheels do to a chassis in a tick, as impulses. */
export interface WheelImpulses {
  readonly linear: Vec3
  readonly angular: Vec3
  /** Along each contact's normal. */
  readonly loads: readonly number[]
  /** The chassis's velocities after them and gravity. */
  readonly velocity: Vec3
  readonly angularVelocity: Vec3
}

/** One direction in which one wheel pushes. */
interface Row {
  readonly direction: Vec3
  /** The angular impulse, and the spin, that a unit impulse gives. */
  readonly lever: Vec3
  readonly spin: Vec3
  readonly inverseMass: number
  readonly groundSpeed: number
  impulse: number
}

export function solveWheels(chassis: Chassis, contacts: readonly WheelContact[], dt: number): WheelImpulses {
  let velocity = plus(chassis.velocity, chassis.gravity, dt)
  let { angularVelocity } = chassis
  const speedOf = (row: Row): number => dot(velocity, row.direction) + dot(angularVelocity, row.lever) - row.groundSpeed
  function give(row: Row, impulse: number, least: number, most: number): void {
    const change = Math.max(least, Math.min(most, impulse)) - row.impulse
    row.impulse += change
    velocity = plus(velocity, row.direction, change / chassis.mass)
    angularVelocity = plus(angularVelocity, row.spin, change)
  }
  const stopping = (row: Row, speed: number): number => row.impulse + (speed - speedOf(row)) / row.inverseMass

  const wheels = contacts.map((contact) => rowsOf(chassis, contact))
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, { spring, bump, side, roll }] of wheels.entries()) {
      const { load, stiffness, damping, room, grip, drive, brake } = contacts[i]
      const drag = (damping + stiffness * dt) * dt
      const unaided = speedOf(spring) - spring.impulse * spring.inverseMass
      give(spring, (load * dt - drag * unaided) / (1 + drag * spring.inverseMass), 0, Infinity)
      give(bump, stopping(bump, (room > 0 ? -room : Math.min(dt, -room * BUMP_RECOVERY)) / dt), 0, Infinity)
      const most = grip * spring.impulse
      give(side, stopping(side, 0), -most, most)
      const braked = Math.max((drive - brake) * dt, Math.min((drive + brake) * dt, stopping(roll, 0)))
      give(roll, braked, -most, most)
    }
  }
  const rows = wheels.flatMap((wheel) => Object.values(wheel))
  return {
    linear: rows.reduce((sum, row) => plus(sum, row.direction, row.impulse), ZERO),
    angular: rows.reduce((sum, row) => plus(sum, row.lever, row.impulse), ZERO),
    loads: wheels.map(({ spring, bump }) => spring.impulse + bump.impulse),
    velocity,
    angularVelocity,
  }
}

function rowsOf(chassis: Chassis, contact: WheelContact): Record<'spring' | 'bump' | 'side' | 'roll', Row> {
  const { point, normal, forward, side, groundVelocity } = contact
  const arm = minus(point, chassis.centre)
  const raised = minus(arm, scaled(normal, dot(arm, normal) * RAISE))
  function rowOf(direction: Vec3, at: Vec3): Row {
    const lever = cross(at, direction)
    const spin = chassis.spinFrom(lever)
    const inverseMass = 1 / chassis.mass + dot(lever, spin)
    return { direction, lever, spin, inverseMass, groundSpeed: dot(groundVelocity, direction), impulse: 0 }
  }
  const spring = rowOf(normal, arm)
  return { spring, bump: { ...spring }, side: rowOf(side, raised), roll: rowOf(forward, raised) }
}
