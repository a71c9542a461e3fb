import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import { sineAndCosine } from '../../../../engine.js'
import { Contact } from '../../shared/contacts.js'
import type { PhysicsContext } from '../../shared/physics-context.js'
import type { Shapes } from '../shapes.js'
import { Impacts2D } from '../impacts-2d.js'
import { Pose2D, type SolidPart, type SolidShape } from './rapier-state.js'
import type { RigidBodies2D } from './rigid-bodies-2d.js'
import { SolidTouch } from './solid-touch.js'

/** How one side of a contact moves at the point of it, and how it yields there. */
class SideMotion {
  /** That of its rigid body. */
  readonly pose = new Pose2D()
  x = 0
  y = 0
  /** The speed along the normal that a unit of impulse gives that point. */
  yielding = 0
  restitution = 0
}

/**
 * Works out where and how hard two shapes met, from their state before the step. Rapier's own impulse will not do: it
 * reports a contact while there is still a gap, and then spreads the impact over that tick and the next.
 */
export class RigidImpacts {
  /** The length of a tick, in seconds. */
  dt = 0
  readonly #touch: SolidTouch
  readonly #others: Impacts2D
  readonly #a = new SideMotion()
  readonly #b = new SideMotion()
  readonly #numbers = new Float32Array(2)
  readonly #turn = new Float64Array(2)

  constructor(
    physics: PhysicsContext,
    private readonly rapier: RapierWorld,
    private readonly shapes: Shapes,
    private readonly rigids: RigidBodies2D,
  ) {
    this.#touch = new SolidTouch(rapier.lengthUnit)
    this.#others = new Impacts2D(physics, shapes)
  }

  /** The first part is on a rigid body. */
  measure(firstPart: SolidPart, secondPart: SolidPart, isBlocked: boolean): Contact {
    const { shapes } = this
    const { poses } = this.rigids
    const first = firstPart.shape
    const second = secondPart.shape
    const a = this.#a
    const b = this.#b
    poses.read(first.rigid!.index, a.pose)
    if (second.rigid) poses.read(second.rigid.index, b.pose)
    this.#touch.measure(firstPart, a.pose, secondPart, second.rigid ? b.pose : second.pose)
    const { x, y, normalX, normalY } = this.#touch
    this.#readMotion(first, a)
    this.#readMotion(second, b)
    const isUpright = shapes.upAxis === 1
    const contact = new Contact(first.entity, second.entity, normalX, isUpright ? normalY : 0, isUpright ? 0 : normalY)
    const depth = this.#others.depthOf(first.index)
    contact.pointX = x
    contact.pointY = isUpright ? y : depth
    contact.pointZ = isUpright ? depth : y
    contact.velocityX = a.x - b.x
    contact.velocityY = isUpright ? a.y - b.y : 0
    contact.velocityZ = isUpright ? 0 : a.y - b.y
    const closing = (b.x - a.x) * normalX + (b.y - a.y) * normalY
    const yielding = a.yielding + b.yielding
    if (isBlocked && closing > 0 && yielding > 0) {
      contact.impulse = ((1 + Math.max(a.restitution, b.restitution)) * closing) / yielding
    }
    return contact
  }

  #readMotion(solid: SolidShape, out: SideMotion): void {
    out.x = out.y = out.yielding = out.restitution = 0
    if (solid.rigid) return this.#readRigid(solid.rigid.index, solid.rigid.handle, out)
    if (solid.kind === 'static') return
    const others = this.#others
    others.dt = this.dt
    others.x = this.#touch.x
    others.y = this.#touch.y
    others.measureVelocity(solid.index)
    out.x = others.x
    out.y = others.y
  }

  #readRigid(index: number, handle: number, out: SideMotion): void {
    const { raw } = this.rapier.bodies
    const { velocity, angularVelocity, restitution } = this.rigids.values.columns
    const { x, y, normalX, normalY } = this.#touch
    const numbers = this.#numbers
    const { pose } = out
    let armX = x - pose.x
    let armY = y - pose.y
    raw.rbLocalCom(handle, numbers)
    if (numbers[0] !== 0 || numbers[1] !== 0) {
      const turn = this.#turn
      turn[0] = pose.angle
      sineAndCosine(turn, 0)
      armX -= numbers[0] * turn[1] - numbers[1] * turn[0]
      armY -= numbers[0] * turn[0] + numbers[1] * turn[1]
    }
    const isUpright = this.shapes.upAxis === 1
    const spin = isUpright ? angularVelocity.z[index] : -angularVelocity.y[index]
    out.x = velocity.x[index] - spin * armY
    out.y = (isUpright ? velocity.y : velocity.z)[index] + spin * armX
    const lever = armX * normalY - armY * normalX
    raw.rbEffectiveInvMass(handle, numbers)
    out.yielding = numbers[0] * normalX * normalX + numbers[1] * normalY * normalY
    out.yielding += raw.rbEffectiveWorldInvInertia(handle) * lever * lever
    out.restitution = restitution[index]
  }
}
