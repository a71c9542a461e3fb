import {
  ActiveHooks,
  JointData,
  MotorModel,
  RigidBodyDesc,
  RigidBodyType,
  type RigidBody as RapierBody,
  type World as RapierWorld,
} from '@dimforge/rapier3d-deterministic-compat'
import { inverseTurn, minus, rotated, turnProduct, type Entity } from '../../../engine.js'
import type { Constraint, Frame, JointAxis, JointBackEnd, JointHandles, Motor } from '../joints/joint-back-end.js'
import { vector, ZERO } from '../shared/vectors.js'
import type { RigidBodies } from './rigid-bodies.js'

/** Rapier's numbers for the axes, which are also their bits in a mask. */
const AXIS: Readonly<Record<JointAxis, number>> = { x: 0, y: 1, z: 2, turnX: 3, turnY: 4, turnZ: 5 }

/** Joints as Rapier's impulse joints. It keeps nothing of its own, so Rapier's snapshot restores it. */
export class Joints3D implements JointBackEnd {
  readonly dimensions = 3

  constructor(
    private readonly rapier: RapierWorld,
    private readonly rigids: RigidBodies,
    readonly unitsPerMetre: number,
    readonly findJams: JointBackEnd['findJams'],
  ) {}

  create({ ends, locked, isDistance, collide, extraSubsteps }: Constraint): JointHandles | undefined {
    const own = ends.map(({ rigid }) => this.rigids.byEntity.get(rigid)?.rapierBody)
    if (ends.some(({ rigid }, i) => rigid !== 0 && !own[i])) return undefined
    const bodies = ends.map(({ frame }, i) => own[i] ?? this.#createStandIn(frame))
    const mask = locked.reduce((bits, axis) => bits | (1 << AXIS[axis]), 0)
    // Only a rope has its three axes coupled into a distance.
    const data = isDistance ? JointData.rope(1e30, ZERO, ZERO) : JointData.generic(ZERO, ZERO, vector(1, 0, 0), mask)
    const joint = this.rapier.createImpulseJoint(data, bodies[0], bodies[1], true)
    const [first, second] = bodies.map((body, i) => inBody(body, ends[i].frame))
    joint.setLocalFrame1(first.position, first.quaternion)
    joint.setLocalFrame2(second.position, second.quaternion)
    joint.setContactsEnabled(collide)
    for (const body of own)
      body?.setAdditionalSolverIterations(Math.max(extraSubsteps, body.additionalSolverIterations()))
    return { joint: joint.handle, bodies: bodies.map(({ handle }) => handle) }
  }

  has({ joint }: JointHandles): boolean {
    return this.rapier.impulseJoints.raw.contains(joint)
  }

  remove(handles: JointHandles): void {
    const { impulseJoints, bodies } = this.rapier
    if (this.has(handles)) impulseJoints.remove(handles.joint, true)
    for (const handle of handles.bodies) {
      const body = bodies.get(handle)
      if (body?.handle !== handle) continue
      if (!body.isDynamic() && body.numColliders() === 0) this.rapier.removeRigidBody(body)
      else if (body.isDynamic() && !this.#isJoined(body)) body.setAdditionalSolverIterations(0)
    }
  }

  setLimits({ joint }: JointHandles, axis: JointAxis, min: number, max: number): void {
    this.rapier.impulseJoints.raw.jointSetLimits(joint, AXIS[axis], min, max)
  }

  setMotor({ joint }: JointHandles, axis: JointAxis, motor: Motor): void {
    const { raw } = this.rapier.impulseJoints
    const model: number = motor.isForce ? MotorModel.ForceBased : MotorModel.AccelerationBased
    raw.jointConfigureMotorModel(joint, AXIS[axis], model)
    raw.jointConfigureMotor(joint, AXIS[axis], motor.target, motor.speed, motor.stiffness, motor.damping)
    raw.jointSetMotorMaxForce(joint, AXIS[axis], motor.maxForce)
  }

  follow({ bodies }: JointHandles, end: number, { position, quaternion }: Frame, isJump: boolean): void {
    const body = this.rapier.bodies.get(bodies[end])!
    if (isJump) {
      body.setTranslation(position, true)
      body.setRotation(quaternion, true)
    } else {
      if (body.isFixed()) body.setBodyType(RigidBodyType.KinematicPositionBased, true)
      body.setNextKinematicTranslation(position)
      body.setNextKinematicRotation(quaternion)
    }
  }

  /** Rounding gives a kinematic body that stands still some speed, which keeps all that is joined to it awake. */
  rest({ bodies }: JointHandles, end: number): void {
    const body = this.rapier.bodies.get(bodies[end])!
    if (!body.isFixed()) body.setBodyType(RigidBodyType.Fixed, false)
  }

  wake({ bodies }: JointHandles): void {
    for (const handle of bodies) this.rigids.byHandle.get(handle)?.rapierBody?.wakeUp()
  }

  hasMoved(rigid: Entity): boolean {
    return this.rigids.byEntity.get(rigid)?.movedAt === this.rigids.steps
  }

  filterContacts(rigid: Entity): void {
    for (const { rapierCollider } of this.rigids.byEntity.get(rigid)!.shapes) {
      const hooks = rapierCollider!.activeHooks()
      if (!(hooks & ActiveHooks.FILTER_CONTACT_PAIRS))
        rapierCollider!.setActiveHooks(hooks | ActiveHooks.FILTER_CONTACT_PAIRS)
    }
  }

  #createStandIn({ position: { x, y, z }, quaternion }: Frame): RapierBody {
    return this.rapier.createRigidBody(RigidBodyDesc.fixed().setTranslation(x, y, z).setRotation(quaternion))
  }

  #isJoined({ handle }: RapierBody): boolean {
    let count = 0
    this.rapier.impulseJoints.forEachJointHandleAttachedToRigidBody(handle, () => count++)
    return count > 0
  }
}

function inBody(body: RapierBody, { position, quaternion }: Frame): Frame {
  const back = inverseTurn(body.rotation())
  return { position: rotated(minus(position, body.translation()), back), quaternion: turnProduct(back, quaternion) }
}
