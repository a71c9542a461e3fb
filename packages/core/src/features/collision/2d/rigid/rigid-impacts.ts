import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import { sineAndCosine } from '../../../../engine.js'
import { Contact } from '../../shared/contacts.js'
import type { PhysicsContext } from '../../shared/physics-context.js'
import type { Shapes } from '../shapes.js'
import { Impacts2D } from '../impacts-2d.js'
import { NarrowPhase2D } from '../narrow-phase-2d.js'
import { Pose2D, type SolidShape } from './rapier-state.js'
import type { RigidBodies2D } from './rigid-bodies-2d.js'

/** How one side of a contact moves at the point of it, and how it yields there. */
class SideMotion {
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
  readonly #touch: Impacts2D
  readonly #narrow = new NarrowPhase2D()
  readonly #a = new SideMotion()
  readonly #b = new SideMotion()
  readonly #pose = new Pose2D()
  readonly #numbers = new Float32Array(2)
  readonly #turn = new Float64Array(2)

  constructor(
    physics: PhysicsContext,
    private readonly rapier: RapierWorld,
    private readonly shapes: Shapes,
    private readonly rigids: RigidBodies2D,
  ) {
    this.#touch = new Impacts2D(physics, shapes)
  }

  /** `first` is on a rigid body. */
  measure(first: SolidShape, second: SolidShape, isBlocked: boolean): Contact {
    const { shapes } = this
    const touch = this.#touch
    shapes.catchUpAt(first.index)
    shapes.catchUpAt(second.index)
    const narrow = this.#narrow
    narrow.x = shapes.positions[first.index * 4] - shapes.positions[second.index * 4]
    narrow.y = shapes.positions[first.index * 4 + 1] - shapes.positions[second.index * 4 + 1]
    narrow.measureGeometries(shapes.geometries[first.index]!, shapes.geometries[second.index]!)
    const { normalX, normalY } = narrow
    touch.normalX = normalX
    touch.normalY = normalY
    touch.findPoint(first.index, second.index, 0)
    const { x, y } = touch
    const a = this.#motionOf(first, this.#a)
    const b = this.#motionOf(second, this.#b)
    const isUpright = shapes.upAxis === 1
    const contact = new Contact(first.entity, second.entity, normalX, isUpright ? normalY : 0, isUpright ? 0 : normalY)
    const depth = touch.depthOf(first.index)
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

  #motionOf(solid: SolidShape, out: SideMotion): SideMotion {
    out.x = out.y = out.yielding = out.restitution = 0
    if (solid.rigid) this.#readRigid(solid.rigid.index, solid.rigid.handle, out)
    else if (solid.kind !== 'static') {
      // Only the second side can be one that is not rigid, so the point is no longer needed.
      const touch = this.#touch
      touch.dt = this.dt
      touch.measureVelocity(solid.index)
      out.x = touch.x
      out.y = touch.y
    }
    return out
  }

  #readRigid(index: number, handle: number, out: SideMotion): void {
    const { raw } = this.rapier.bodies
    const { poses, values } = this.rigids
    const { velocity, angularVelocity, restitution } = values.columns
    const { x, y, normalX, normalY } = this.#touch
    const numbers = this.#numbers
    const pose = poses.read(index, this.#pose)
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
