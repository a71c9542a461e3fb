import { cross, dot, lengthOf, minus, plus, scaled, unit, type Entity, type Vec3 } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { isSame } from '../shared/is-same.js'
import { readVector, ZERO } from '../shared/vectors.js'
import { canBreak, collides, configure, hasBroken, lockedAxes, tightenRope } from './joint-axes.js'
import { BASE_SUBSTEPS, type Frame, type JointBackEnd } from './joint-back-end.js'
import { gapBetween, isDistance, positionOf, strayOf, worldFrame } from './joint-frames.js'
import type { JointEnd, JointState } from './joint-state.js'

/** Takes joints that have started through a step of their back end. */
export class JointStepper {
  /** How far apart the ends of each joint that can break were before the step. */
  readonly #strays = new Map<JointState, number>()

  constructor(private readonly physics: PhysicsContext) {}

  before(backEnd: JointBackEnd, joint: JointState, dt: number): void {
    const { values, ends } = joint
    if (!joint.handles) this.#create(backEnd, joint)
    const { handles } = joint
    if (!handles) return
    if (joint.jams === null) joint.jams = backEnd.findJams(ends[1].body, this.#frameOf(ends[1])) ?? null
    if (joint.jams?.length && !collides(values)) backEnd.filterContacts(ends[1].body)
    const mass = 1 / (this.#inverseMass(ends[0]) + this.#inverseMass(ends[1]))
    if (!joint.isConfigured || mass !== joint.mass) {
      joint.mass = mass
      joint.isConfigured = true
      configure(backEnd, joint)
      backEnd.wake(handles)
    }
    // A slow motor would let its body fall asleep.
    if (values.motorSpeed && values.motorTarget === null) backEnd.wake(handles)
    if (canBreak(values)) this.#noteStray(backEnd, joint, dt)
    for (let i = 0; i < 2; i++) {
      const end = ends[i]
      if (end.isRigid || end.entity === 0) continue
      if (!collides(values)) backEnd.filterContacts(ends[1 - i].body)
      const frame = this.#frameOf(end)
      if (isSame(frame, end.followed) || !Number.isFinite(lengthOf(frame.position) + frame.quaternion.w)) {
        backEnd.rest?.(handles, i)
        continue
      }
      const { world, colliders } = this.physics
      end.followed = frame
      backEnd.follow(handles, i, frame, colliders.ancestry.hasJumped(world.entities.indexOf(end.entity)))
      backEnd.wake(handles)
    }
  }

  /** Gives a joint's `position` after the step, or `undefined` if it is as before. */
  position(backEnd: JointBackEnd, { values, ends, dimensions }: JointState): number | undefined {
    if (values.type === 'fixed' || values.type === 'free') return undefined
    if (!(backEnd.hasMoved(ends[0].body) || backEnd.hasMoved(ends[1].body))) return undefined
    return positionOf(values.type, this.#frameOf(ends[0]), this.#frameOf(ends[1]), dimensions)
  }

  /** Gives the point at which the step broke a joint, if it did. */
  breakPoint(backEnd: JointBackEnd, joint: JointState, dt: number): Vec3 | undefined {
    const before = this.#strays.get(joint)
    if (before === undefined) return undefined
    this.#strays.delete(joint)
    const own = this.#frameOf(joint.ends[1])
    const after = strayOf(joint.values.type, this.#frameOf(joint.ends[0]), own, joint.dimensions)
    return hasBroken(backEnd, joint, before, after, dt) ? own.position : undefined
  }

  #create(backEnd: JointBackEnd, joint: JointState): void {
    const { values } = joint
    const ends = joint.ends.map((end): { rigid: Entity; frame: Frame } => {
      const frame = this.#frameOf(end)
      end.followed = end.isRigid ? null : frame
      return { rigid: end.isRigid ? end.body : 0, frame }
    })
    const constraint = {
      ends,
      locked: lockedAxes(values),
      isDistance: isDistance(values.type),
      collide: collides(values),
      extraSubsteps: values.substeps - BASE_SUBSTEPS,
    }
    joint.handles = backEnd.create(constraint) ?? null
    joint.isConfigured = false
  }

  #noteStray(backEnd: JointBackEnd, joint: JointState, dt: number): void {
    const { values, ends, dimensions } = joint
    const [partner, own] = ends.map((end) => end.followed ?? this.#frameOf(end))
    const stray = strayOf(values.type, partner, own, dimensions)
    this.#strays.set(joint, stray)
    if (values.type !== 'rope') return
    const parting = minus(this.#velocityOf(ends[1], own, dt), this.#velocityOf(ends[0], partner, dt))
    tightenRope(backEnd, joint, stray, dot(parting, unit(gapBetween(partner, own, dimensions))), dt)
  }

  #velocityOf(end: JointEnd, { position }: Frame, dt: number): Vec3 {
    if (end.entity === 0) return ZERO
    if (!end.isRigid) return scaled(minus(this.#frameOf(end).position, position), 1 / dt)
    const { world, definitions } = this.physics
    const { velocity, angularVelocity } = world.store(definitions.RigidBody).columns
    const index = world.entities.indexOf(end.body)
    const arm = minus(position, world.worldPosition(end.body))
    return plus(readVector(velocity, index), cross(readVector(angularVelocity, index), arm))
  }

  #inverseMass({ isRigid, body }: JointEnd): number {
    const { world, definitions } = this.physics
    return isRigid ? 1 / world.store(definitions.RigidBody).columns.mass[world.entities.indexOf(body)] : 0
  }

  #frameOf({ entity, frame }: JointEnd): Frame {
    return worldFrame(this.physics.world, entity, frame)
  }
}
