// Rapier's 2D build cannot make a joint whose axes are all free, which a joint that can break has to be. So each axis
// of such a joint is a rope to a far point on that axis: over a short way, its length changes just as that coordinate.

import {
  JointData,
  MotorModel,
  RigidBodyDesc,
  RotationOps,
  type RigidBody as RapierBody,
  type World as RapierWorld,
} from '@dimforge/rapier2d-deterministic-compat'
import { atan2, cos, rotated, sin, type Entity, type World } from '../../../../engine.js'
import type { Constraint, Frame, JointAxis, JointBackEnd, JointHandles, Motor } from '../../joints/joint-back-end.js'
import { positionOf, worldFrame } from '../../joints/joint-frames.js'
import type { JointState } from '../../joints/joint-state.js'
import { partOf } from '../../shared/vectors.js'
import type { Pose2D } from './rapier-state.js'
import type { RigidBodies2D } from './rigid-bodies-2d.js'
import type { RigidReader2D } from './rigid-reader-2d.js'

/** Rapier's numbers for the axes. A rope's length is its `ALONG`. */
const ALONG = 0
const TURN = 2

/** In metres. */
const FAR = 100

/** The user data of a stand-in's body. */
const STAND_IN = 1

const ORIGIN = { x: 0, y: 0 }
const X_AXIS = { x: 1, y: 0, z: 0 }

interface JointHandles2D extends JointHandles {
  /** Only in a joint that can break. `joint` is then the rope from far back on x, which also holds the turn. */
  readonly ropes?: { readonly ahead: number; readonly across: number; readonly frame: Pose2D }
}

/** Joints as Rapier's impulse joints. It keeps nothing of its own, so Rapier's snapshot restores it. */
export class Joints2D implements JointBackEnd {
  readonly dimensions = 2
  readonly unitsPerMetre: number
  readonly #far: number

  constructor(
    private readonly rapier: RapierWorld,
    private readonly rigids: RigidBodies2D,
    private readonly reader: RigidReader2D,
    private readonly upAxis: 1 | 2,
    readonly findJams: JointBackEnd['findJams'],
  ) {
    this.unitsPerMetre = rapier.lengthUnit
    this.#far = FAR * rapier.lengthUnit
  }

  create({ ends, locked, isDistance, collide, extraSubsteps }: Constraint): JointHandles2D | undefined {
    const { rapier } = this
    const own = ends.map(({ rigid }) => this.rigids.byEntity.get(rigid))
    if (ends.some(({ rigid }, i) => rigid !== 0 && !own[i])) return undefined
    const poses = ends.map(({ frame }) => this.#onPlane(frame))
    const bodies = own.map((rigid, i) => (rigid ? rapier.bodies.get(rigid.handle)! : this.#createStandIn(poses[i])))
    const [frame, second] = bodies.map((body, i) => inBody(body, poses[i]))
    const join = (data: JointData, first: Pose2D): number => {
      const joint = rapier.createImpulseJoint(data, bodies[0], bodies[1], true)
      const turns = [first, second].map(({ angle }) => RotationOps.intoRaw(angle))
      joint.setAnchor1(first)
      joint.setAnchor2(second)
      rapier.impulseJoints.raw.jointSetFrameX1(joint.handle, turns[0])
      rapier.impulseJoints.raw.jointSetFrameX2(joint.handle, turns[1])
      for (const turn of turns) turn.free()
      joint.setContactsEnabled(collide)
      return joint.handle
    }
    for (const body of bodies)
      if (body.isDynamic())
        body.setAdditionalSolverIterations(Math.max(extraSubsteps, body.additionalSolverIterations()))
    const handles = bodies.map(({ handle }) => handle)
    const rope = JointData.rope(1e30, ORIGIN, ORIGIN)
    if (isDistance) return { joint: join(rope, frame), bodies: handles }
    if (locked.includes('y')) return { joint: join(lockedJoint(locked), frame), bodies: handles }
    const joint = join(rope, shifted(frame, -this.#far, 0))
    if (locked.includes('turnZ')) rapier.impulseJoints.raw.jointSetLimits(joint, TURN, 0, 0)
    const ahead = join(rope, shifted(frame, this.#far, 0))
    return { joint, bodies: handles, ropes: { ahead, across: join(rope, shifted(frame, 0, -this.#far)), frame } }
  }

  has({ joint }: JointHandles): boolean {
    return this.rapier.impulseJoints.raw.contains(joint)
  }

  remove({ joint, ropes, bodies: handles }: JointHandles2D): void {
    const { impulseJoints, bodies } = this.rapier
    for (const handle of ropes ? [joint, ropes.ahead, ropes.across] : [joint]) {
      if (impulseJoints.raw.contains(handle)) impulseJoints.remove(handle, true)
    }
    for (const handle of handles) {
      const body = bodies.get(handle)
      if (body?.handle !== handle) continue
      if (bodies.raw.rbUserData(handle) === STAND_IN) this.rapier.removeRigidBody(body)
      else if (body.isDynamic() && !this.#isJoined(body)) body.setAdditionalSolverIterations(0)
    }
  }

  setLimits({ joint, ropes }: JointHandles2D, axis: JointAxis, min: number, max: number): void {
    const { raw } = this.rapier.impulseJoints
    if (axis === 'turnZ') {
      if (this.upAxis === 1) raw.jointSetLimits(joint, TURN, min, max)
      else raw.jointSetLimits(joint, TURN, -max, -min)
    } else if (axis === 'x' && ropes) {
      // A rope has only an upper limit.
      raw.jointSetLimits(joint, ALONG, 0, this.#far + max)
      raw.jointSetLimits(ropes.ahead, ALONG, 0, this.#far - min)
    } else if (axis === 'x') {
      raw.jointSetLimits(joint, ALONG, min, max)
    }
  }

  setMotor({ joint, ropes }: JointHandles2D, axis: JointAxis, motor: Motor): void {
    if (axis === 'turnZ') {
      const { sign } = this.rigids.poses
      this.#setMotor(joint, TURN, { ...motor, target: motor.target * sign, speed: motor.speed * sign })
    } else if (ropes && (axis === 'x' || axis === 'y')) {
      this.#setMotor(axis === 'x' ? joint : ropes.across, ALONG, { ...motor, target: motor.target + this.#far })
    } else if (axis === 'x') {
      this.#setMotor(joint, ALONG, motor)
    }
  }

  /** Keeps the rope that holds each slider on its line at right angles to that line, as the slider moves along it. */
  followSliders(world: World, joints: readonly JointState[]): void {
    for (const { values, dimensions, handles, ends } of joints) {
      const ropes = dimensions === 2 && values.type === 'slider' && (handles as JointHandles2D | null)?.ropes
      if (!ropes) continue
      const [partner, own] = ends.map(({ entity, frame }) => worldFrame(world, entity, frame))
      const anchor = shifted(ropes.frame, positionOf('slider', partner, own, 2), -this.#far)
      this.rapier.impulseJoints.get(ropes.across)!.setAnchor1(anchor)
    }
  }

  follow({ bodies }: JointHandles, end: number, frame: Frame, isJump: boolean): void {
    const { raw } = this.rapier.bodies
    const { x, y, angle } = this.#onPlane(frame)
    if (isJump) {
      raw.rbSetTranslation(bodies[end], x, y, true)
      raw.rbSetRotation(bodies[end], angle, true)
    } else {
      raw.rbSetNextKinematicTranslation(bodies[end], x, y)
      raw.rbSetNextKinematicRotation(bodies[end], angle)
    }
  }

  wake({ bodies }: JointHandles): void {
    const { raw } = this.rapier.bodies
    for (const handle of bodies) if (raw.rbIsDynamic(handle)) raw.rbWakeUp(handle)
  }

  hasMoved(entity: Entity): boolean {
    const rigid = this.rigids.byEntity.get(entity)
    return rigid !== undefined && this.reader.hasMoved(rigid)
  }

  /** Every collider that is not rigid has the filter already. */
  filterContacts(): void {}

  #setMotor(joint: number, axis: number, motor: Motor): void {
    const { raw } = this.rapier.impulseJoints
    const model: number = motor.isForce ? MotorModel.ForceBased : MotorModel.AccelerationBased
    raw.jointConfigureMotorModel(joint, axis, model)
    raw.jointConfigureMotor(joint, axis, motor.target, motor.speed, motor.stiffness, motor.damping)
    raw.jointSetMotorMaxForce(joint, axis, motor.maxForce)
  }

  #onPlane({ position, quaternion }: Frame): Pose2D {
    const along = rotated(X_AXIS, quaternion)
    return { x: position.x, y: partOf(position, this.upAxis), angle: atan2(partOf(along, this.upAxis), along.x) }
  }

  #createStandIn({ x, y, angle }: Pose2D): RapierBody {
    const body = this.rapier.createRigidBody(
      RigidBodyDesc.kinematicPositionBased().setTranslation(x, y).setRotation(angle),
    )
    this.rapier.bodies.raw.rbSetUserData(body.handle, STAND_IN)
    return body
  }

  #isJoined({ handle }: RapierBody): boolean {
    let count = 0
    this.rapier.impulseJoints.forEachJointHandleAttachedToRigidBody(handle, () => count++)
    return count > 0
  }
}

function lockedJoint(locked: readonly JointAxis[]): JointData {
  if (!locked.includes('x')) return JointData.prismatic(ORIGIN, ORIGIN, X_AXIS)
  return locked.includes('turnZ') ? JointData.fixed(ORIGIN, 0, ORIGIN, 0) : JointData.revolute(ORIGIN, ORIGIN)
}

/** A pose moved along its own axes. */
function shifted({ x, y, angle }: Pose2D, along: number, across: number): Pose2D {
  const [sine, cosine] = [sin(angle), cos(angle)]
  return { x: x + along * cosine - across * sine, y: y + along * sine + across * cosine, angle }
}

function inBody(body: RapierBody, { x, y, angle }: Pose2D): Pose2D {
  const origin = body.translation()
  const turn = body.rotation()
  const pose = shifted({ x: 0, y: 0, angle: -turn }, x - origin.x, y - origin.y)
  pose.angle += angle
  return pose
}
