import {
  cos,
  cross,
  dot,
  inverseTurn,
  lengthOf,
  MATRIX_SIZE,
  minus,
  plus,
  rotated,
  scaled,
  sin,
  Transform,
  unit,
  type Entity,
  type Vec3,
  type World,
} from '../../../engine.js'
import type { RayHit } from '../shared/space.js'
import { isZero, transformed, UP, vector, ZERO } from '../shared/vectors.js'
import { clamp, easeSteering, pedalsOf, steerAngles, type VehicleValues, type WheelValues } from './driving.js'
import type { Chassis, VehicleBackEnd } from './vehicle-back-end.js'
import { readRestPose, writePose } from './wheel-poses.js'
import { solveWheels, type WheelContact } from './wheel-solver.js'

/** A face that leans further from the wheel's way up than this cosine is a wall, which the chassis meets itself. */
const MIN_GROUND_NORMAL = 0.3

/** A sleeping vehicle wakes once its wheels would move it at this many units or radians per second. */
const WAKE_SPEED = 0.03

/** Per second, how fast a wheel in the air stops rolling and drops to the end of its travel. */
const AIR_DRAG = 1
const DROOP_RATE = 15

const FORWARD = /* @__PURE__ */ vector(0, 0, 1)
const matrix = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

interface WheelStep {
  readonly entity: Entity
  readonly values: WheelValues
  /** Where its centre rests, in the vehicle's own space. */
  readonly rest: Vec3
  angle: number
  contact: WheelContact | undefined
  ground: Entity
}

/** One vehicle in one step. Nothing outlasts it but the components, so a vehicle needs no saved state of its own. */
export class VehicleStep {
  readonly #wheels: WheelStep[]
  #isMoving = false

  constructor(
    private readonly world: World,
    private readonly entity: Entity,
    private readonly vehicle: VehicleValues,
    wheels: readonly { entity: Entity; values: WheelValues }[],
  ) {
    this.#wheels = wheels.map((wheel) => {
      readRestPose(world, wheel.entity, wheel.values)
      const { x, z } = world.get(wheel.entity, Transform).position
      return { ...wheel, rest: vector(x, wheel.values.restY, z), angle: 0, contact: undefined, ground: 0 }
    })
  }

  before(backEnd: VehicleBackEnd, chassis: Chassis, dt: number): void {
    const { entity, vehicle } = this
    const wheels = this.#wheels
    const up = rotated(UP, chassis.quaternion)
    const centres = this.#centres()
    const hits = wheels.map(({ values: { radius, travel } }, i) => {
      // It starts high enough to find ground that has risen past the wheel's centre in one tick.
      const above = travel + radius / 2
      const hit = backEnd.findGround(entity, plus(centres[i], up, above), scaled(up, -1), above + radius + travel)
      return hit && hit.distance > 0 && dot(hit.normal, up) > MIN_GROUND_NORMAL ? hit : undefined
    })
    const grounds = hits.map((hit) => (hit ? backEnd.velocityAt(hit.entity, hit.point, dt) : ZERO))
    const touching = hits.filter(Boolean).length
    const groundVelocity = scaled(
      grounds.reduce((sum, own) => plus(sum, own), ZERO),
      1 / (touching || 1),
    )
    const speed = dot(minus(chassis.velocity, groundVelocity), rotated(FORWARD, chassis.quaternion))
    easeSteering(vehicle, dt)
    const places = wheels.map(({ values }, i) => ({
      ...rotated(minus(centres[i], chassis.centre), inverseTurn(chassis.quaternion)),
      values,
    }))
    const angles = steerAngles(vehicle, places, speed, lengthOf(chassis.gravity))
    const pedals = pedalsOf(vehicle, speed)
    const driving = wheels.filter(({ values }, i) => values.drives && hits[i]).length
    const shares = weightShares(places)
    for (const [i, wheel] of wheels.entries()) {
      const hit = hits[i]
      wheel.angle = angles[i]
      if (!hit) continue
      const mass = chassis.mass * shares[i]
      const drive = wheel.values.drives ? (pedals.drive * chassis.mass) / driving : 0
      const brake = mass * (pedals.coasting + pedals.brake * wheel.values.grip * lengthOf(chassis.gravity))
      wheel.ground = hit.entity
      wheel.contact = { ...springOf(wheel, chassis, hit, centres[i], mass), groundVelocity: grounds[i], drive, brake }
    }
    this.#push(backEnd, chassis, pedals.drive !== 0, dt)
  }

  after(backEnd: VehicleBackEnd, dt: number): void {
    const { world, vehicle } = this
    const chassis = backEnd.chassisOf(this.entity)!
    const up = rotated(UP, chassis.quaternion)
    const speed = dot(chassis.velocity, rotated(FORWARD, chassis.quaternion)) + 0
    if (vehicle.speed !== speed) vehicle.speed = speed
    const centres = this.#centres()
    const scale = dot(vector(matrix[3], matrix[4], matrix[5]), up)
    for (const [i, { entity, values, angle, contact, ground }] of this.#wheels.entries()) {
      if (chassis.isAsleep && !this.#isMoving && angle === values.angle && values.rollSpeed === 0) continue
      const { radius, travel } = values
      let lift = values.lift * scale
      values.ground = ground
      values.angle = angle
      if (contact) {
        const spin = cross(chassis.angularVelocity, minus(contact.point, chassis.centre))
        const motion = minus(plus(chassis.velocity, spin), contact.groundVelocity)
        lift = compressionOf(contact, centres[i], up, radius)
        values.rollSpeed = chassis.isAsleep ? 0 : dot(motion, contact.forward) / radius
        values.slip = Math.abs(dot(motion, contact.side))
      } else {
        lift -= (lift + travel) * Math.min(1, DROOP_RATE * dt)
        values.rollSpeed = chassis.isAsleep ? 0 : values.rollSpeed / (1 + AIR_DRAG * dt)
        values.slip = 0
      }
      const roll = values.roll + (values.rollSpeed || 0) * dt
      values.roll = clamp(roll - Math.round(roll / (2 * Math.PI)) * 2 * Math.PI, -4, 4)
      values.lift = scale === 0 ? 0 : clamp(lift, -travel, travel) / scale
      writePose(world, entity, values)
    }
  }

  /** Where the wheels rest, in the world. It leaves the vehicle's matrix in `matrix`. */
  #centres(): Vec3[] {
    this.world.poses.worldMatrix(this.world.entities.indexOf(this.entity), matrix)
    return this.#wheels.map(({ rest }) => transformed(matrix, rest))
  }

  #push(backEnd: VehicleBackEnd, chassis: Chassis, isDriven: boolean, dt: number): void {
    const touching = this.#wheels.filter(({ contact }) => contact)
    const hasOtherGround = this.#wheels.some(({ ground, values }) => ground !== values.ground)
    const impulses = solveWheels(
      chassis,
      touching.map(({ contact }) => contact!),
      dt,
    )
    const wouldMove = Math.max(lengthOf(impulses.velocity), lengthOf(impulses.angularVelocity)) > WAKE_SPEED
    const isCarried = touching.some(({ contact }) => !isZero(contact!.groundVelocity))
    // One that rests partly on its chassis would always seem about to move.
    const isUnsettled = touching.length === this.#wheels.length && (wouldMove || isCarried)
    this.#isMoving = !chassis.isAsleep || isDriven || hasOtherGround || isUnsettled
    if (!this.#isMoving) return
    backEnd.push(
      this.entity,
      scaled(impulses.linear, 1 / dt),
      scaled(impulses.angular, 1 / dt),
      isDriven || chassis.isAsleep,
    )
    for (const [i, { ground, contact }] of touching.entries()) {
      backEnd.press(ground, scaled(contact!.normal, -impulses.loads[i] / dt), contact!.point)
    }
  }
}

/** How far above its resting centre a wheel has to be, to stand on the plane of the ground. */
function compressionOf(
  { point, normal }: Pick<RayHit, 'point' | 'normal'>,
  centre: Vec3,
  up: Vec3,
  radius: number,
): number {
  return radius - dot(minus(centre, point), normal) / Math.max(MIN_GROUND_NORMAL, dot(normal, up))
}

function springOf(
  { values, angle }: WheelStep,
  { quaternion, gravity }: Chassis,
  { point, normal }: RayHit,
  centre: Vec3,
  mass: number,
): Omit<WheelContact, 'groundVelocity' | 'drive' | 'brake'> {
  const compression = compressionOf({ point, normal }, centre, rotated(UP, quaternion), values.radius)
  const rate = 2 * Math.PI * values.frequency
  const stiffness = mass * rate * rate
  const side = unit(cross(normal, rotated(vector(sin(angle), 0, cos(angle)), quaternion)))
  return {
    point,
    normal,
    forward: cross(side, normal),
    side,
    load: mass * lengthOf(gravity) + stiffness * Math.min(compression, values.travel),
    stiffness,
    damping: 2 * mass * values.damping * rate,
    room: values.travel - compression,
    grip: values.grip,
  }
}

/** The share of the weight on each wheel that keeps the vehicle level, from their places about its centre of mass. */
function weightShares(places: readonly Vec3[]): number[] {
  const { length } = places
  const mean = places.reduce((sum, { z }) => sum + z, 0) / length
  const spread = places.reduce((sum, { z }) => sum + (z - mean) * (z - mean), 0)
  return places.map(({ z }) => Math.max(0.2 / length, 1 / length - (spread > 1e-9 ? (mean * (z - mean)) / spread : 0)))
}
