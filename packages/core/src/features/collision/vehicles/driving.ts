// Turns a vehicle's controls into the angle and forces of each wheel.

import { atan2, tan, type Values } from '../../../engine.js'
import type { vehicleSchema, wheelSchema } from './vehicle-schema.js'

export type VehicleValues = Values<typeof vehicleSchema>
export type WheelValues = Values<typeof wheelSchema>

/** The share of full lock that the steering moves through in a second. */
const STEER_RATE = 5

/** The share of its grip that the tightest turn takes. The rest keeps the tail from swinging out. */
const TURN_GRIP = 0.8

/** The share of `maxSpeed` over which the engine's force fades. */
const FADE = 0.2

/** Units per second squared by which it slows with no throttle. That also parks it on a gentle slope. */
const COASTING = 1.5

/** Below this many units per second, the throttle drives where it would have braked. */
const STOPPED = 0.5

/** A wheel's place on the chassis: to the left, and ahead. */
export interface WheelPlace {
  readonly x: number
  readonly z: number
  readonly values: WheelValues
}

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value)) || 0

export function easeSteering(vehicle: VehicleValues, dt: number): void {
  const gap = clamp(vehicle.steer, -1, 1) - vehicle.steering
  if (gap !== 0)
    vehicle.steering =
      Math.abs(gap) > STEER_RATE * dt
        ? vehicle.steering + Math.sign(gap) * STEER_RATE * dt
        : clamp(vehicle.steer, -1, 1)
}

/** Each wheel's angle to the left. They all roll round one point, so none drags. */
export function steerAngles(
  vehicle: VehicleValues,
  wheels: readonly WheelPlace[],
  speed: number,
  gravity: number,
): number[] {
  const mean = (of: readonly WheelPlace[], read: (wheel: WheelPlace) => number): number =>
    of.reduce((sum, wheel) => sum + read(wheel), 0) / of.length
  const middle = (Math.min(...wheels.map(({ z }) => z)) + Math.max(...wheels.map(({ z }) => z))) / 2
  const steers = ({ z, values }: WheelPlace): boolean =>
    values.steers === 'auto' ? z > middle + 1e-6 : values.steers === 'yes'
  const fixed = wheels.filter((wheel) => !steers(wheel))
  const pivot = fixed.length > 0 ? mean(fixed, ({ z }) => z) : middle
  const base = Math.max(0, ...wheels.filter(steers).map(({ z }) => Math.abs(z - pivot)))
  if (base === 0) return wheels.map(() => 0)
  const grip = mean(wheels, ({ values }) => values.grip) * gravity * TURN_GRIP
  const tightest = Math.min(
    tan(Math.min(vehicle.maxSteer, 1.5)) / base,
    speed === 0 ? Infinity : grip / (speed * speed),
  )
  const curvature = -vehicle.steering * tightest
  const centre = mean(wheels, ({ x }) => x)
  return wheels.map((wheel) =>
    steers(wheel) ? atan2(curvature * (wheel.z - pivot), 1 - curvature * (wheel.x - centre)) + 0 : 0,
  )
}

/** The engine's acceleration, the deceleration of coasting, and the share of the tyres' grip that brakes. */
export function pedalsOf(vehicle: VehicleValues, speed: number): { drive: number; coasting: number; brake: number } {
  const throttle = clamp(vehicle.throttle, -1, 1)
  const brake = clamp(vehicle.brake, 0, 1)
  const along = speed * Math.sign(throttle)
  if (along < -STOPPED) return { drive: 0, coasting: COASTING, brake: Math.max(brake, Math.abs(throttle)) }
  const top = throttle < 0 ? vehicle.maxSpeed / 2 : vehicle.maxSpeed
  const drive = throttle * vehicle.acceleration * clamp((top - along) / (top * FADE), -1, 1)
  return { drive, coasting: throttle === 0 ? COASTING : 0, brake }
}

/** What is wrong with some settings. It completes "The Wheel of entity 7 ...". */
export function problemIn<Name extends string>(
  values: Record<Name, number>,
  names: readonly Name[],
): string | undefined {
  const name = names.find((field) => !(values[field] >= 0 && values[field] < 1e9))
  return name && `has the ${name} ${values[name]}. Give a number from 0 to 1e9.`
}
