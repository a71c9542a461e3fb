// Turns a joint's values into locks, limits and motors.
//
// Rapier does not tell the force in a joint. So one that can break is not locked in place, but held by stiff motors that
// have no more than its `breakForce`. They stretch by `GIVE` at that force, and a joint that strays further has broken.

import type { JointAxis, JointBackEnd, Motor } from './joint-back-end.js'
import { isDistance } from './joint-frames.js'
import type { JointValues } from './joint-schema.js'
import type { JointState } from './joint-state.js'

/** In metres. */
const GIVE = 0.01

/** Per second, how hard a `motorSpeed` corrects the speed. */
const MOTOR_GAIN = 1e4

/** Stands for no limit, in Rapier's 32-bit numbers. */
const HUGE = 1e30

const NO_MOTOR: Motor = { target: 0, speed: 0, stiffness: 0, damping: 1, maxForce: 0, isForce: false }

const HELD_MOVES: Readonly<Record<JointValues['type'], readonly JointAxis[]>> = {
  fixed: ['x', 'y', 'z'],
  hinge: ['x', 'y', 'z'],
  ball: ['x', 'y', 'z'],
  slider: ['y', 'z'],
  spring: [],
  rope: [],
  free: [],
}

const HELD_TURNS: typeof HELD_MOVES = {
  fixed: ['turnX', 'turnY', 'turnZ'],
  hinge: ['turnX', 'turnY'],
  ball: [],
  slider: ['turnX', 'turnY', 'turnZ'],
  spring: [],
  rope: [],
  free: [],
}

export const canBreak = ({ type, breakForce }: JointValues): boolean => breakForce < HUGE && type !== 'free'
export const isLimited = ({ min, max }: JointValues): boolean => min > -Infinity || max < Infinity
export const hasMotor = (values: JointValues): boolean => values.motorSpeed !== null || values.motorTarget !== null
export const collides = ({ collide, type }: JointValues): boolean => collide || isDistance(type)

export function lockedAxes(values: JointValues): JointAxis[] {
  return [...(canBreak(values) ? [] : HELD_MOVES[values.type]), ...HELD_TURNS[values.type]]
}

/** Whether a constraint that was made for some values can take others. Rapier cannot take a limit or motor off. */
export function fitsConstraint(before: JointValues, now: JointValues): boolean {
  const traits = [canBreak, isLimited, hasMotor, collides, ({ swing }: JointValues): boolean => swing < Math.PI]
  return before.substeps === now.substeps && traits.every((trait) => trait(before) === trait(now))
}

export function configure(backEnd: JointBackEnd, joint: JointState): void {
  const { values } = joint
  const { type, min, max, swing } = values
  const handles = joint.handles!
  if (type === 'spring') return backEnd.setMotor(handles, 'x', springOf(joint))
  if (type === 'rope') return backEnd.setLimits(handles, 'x', 0, canBreak(values) ? HUGE : restLength(joint))
  if (canBreak(values)) for (const axis of HELD_MOVES[type]) backEnd.setMotor(handles, axis, holder(backEnd, joint))
  if (type === 'fixed' || type === 'free') return
  const free = type === 'slider' ? 'x' : 'turnZ'
  const reach = type === 'slider' ? HUGE : Math.PI
  const within = (limit: number): number => Math.max(-reach, Math.min(reach, limit))
  if (isLimited(values)) backEnd.setLimits(handles, free, within(min), within(max))
  if (hasMotor(values)) backEnd.setMotor(handles, free, motorOf(values))
  if (type !== 'ball') return
  for (const axis of ['turnX', 'turnY'] as const) {
    if (swing < Math.PI) backEnd.setLimits(handles, axis, -swing, swing)
    if (hasMotor(values)) backEnd.setMotor(handles, axis, { ...motorOf(values), target: 0, speed: 0 })
  }
}

/** A motor would also push, so a rope that can break has one only in the ticks at whose end it would be too long. */
export function tightenRope(
  backEnd: JointBackEnd,
  joint: JointState,
  distance: number,
  speed: number,
  dt: number,
): void {
  const slack = restLength(joint) - distance
  const taut = { ...holder(backEnd, joint), target: restLength(joint) }
  const motor = slack > 0 ? { ...taut, stiffness: 0, speed: slack / dt } : taut
  backEnd.setMotor(joint.handles!, 'x', speed * dt >= slack ? motor : NO_MOTOR)
}

/** Whether a step broke a joint, from how far apart its ends were before and after. */
export function hasBroken(
  backEnd: JointBackEnd,
  joint: JointState,
  before: number,
  after: number,
  dt: number,
): boolean {
  const { type, breakForce } = joint.values
  if (type === 'spring') return springOf(joint).stiffness * Math.abs(after - restLength(joint)) > breakForce
  const allowed = type === 'rope' ? restLength(joint) : 0
  // A rope that was slack has yet to be tried.
  if (after <= before || before < allowed - giveOf(backEnd)) return false
  // The solver leaves light bodies under a heavy load further apart than their motors alone would.
  const substep = dt / joint.values.substeps
  return after - allowed > giveOf(backEnd) + (2 * breakForce * substep * substep) / joint.mass
}

const restLength = ({ values, startLength }: JointState): number => values.length ?? startLength
const giveOf = (backEnd: JointBackEnd): number => GIVE * backEnd.unitsPerMetre

function holder(backEnd: JointBackEnd, { values: { breakForce }, mass }: JointState): Motor {
  const stiffness = breakForce / giveOf(backEnd)
  // Twice the critical damping, so that a load which comes at once does not swing past its place.
  const damping = 4 * Math.sqrt(stiffness * mass)
  return { target: 0, speed: 0, stiffness, damping, maxForce: breakForce, isForce: true }
}

function springOf(joint: JointState): Motor {
  const { stiffness, damping } = oscillator(joint.values, joint.mass)
  return { target: restLength(joint), speed: 0, stiffness, damping, maxForce: stiffness > 0 ? HUGE : 0, isForce: true }
}

function motorOf(values: JointValues): Motor {
  const { motorTarget, motorSpeed } = values
  const maxForce = Math.min(HUGE, values.motorForce)
  if (motorTarget === null) return { ...NO_MOTOR, speed: motorSpeed!, damping: MOTOR_GAIN, maxForce }
  return values.frequency > 0 ? { ...NO_MOTOR, ...oscillator(values, 1), target: motorTarget, maxForce } : NO_MOTOR
}

function oscillator({ frequency, damping }: JointValues, mass: number): Pick<Motor, 'stiffness' | 'damping'> {
  const rate = 2 * Math.PI * frequency
  return { stiffness: mass * rate * rate, damping: 2 * mass * damping * rate }
}
