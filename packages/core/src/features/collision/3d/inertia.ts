import type { RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import { cross, inverseTurn, minus, NO_TURN, rotated, turnProduct, type Vec3 } from '../../../engine.js'
import { AXES, vector, ZERO } from '../shared/vectors.js'

/**
 * Gives a body with some locked axes the same inertia about every axis: its own about the free axis, or the mean of
 * two. Rapier's locks do not stop an asymmetric body from wobbling as it spins, and one with even inertia does not
 * wobble.
 */
export function evenOutInertia(body: RapierBody, locked: string): void {
  const free = AXES.filter((axis) => !locked.includes(axis))
  if (free.length === 0 || free.length === 3) return
  const mass = body.mass()
  const centre = body.localCom()
  const principal = body.principalInertia()
  const back = inverseTurn(turnProduct(body.rotation(), body.principalInertiaLocalFrame()))
  let inertia = 0
  for (const axis of free) {
    const { x, y, z } = rotated({ ...ZERO, [axis]: 1 }, back)
    inertia += (principal.x * x * x + principal.y * y * y + principal.z * z * z) / free.length
  }
  for (let i = 0; i < body.numColliders(); i++) body.collider(i).setMass(0)
  body.setAdditionalMassProperties(mass, centre, vector(inertia, inertia, inertia), NO_TURN, false)
  body.recomputeMassPropertiesFromColliders()
}

/** How much speed a point of a body gains along a unit direction from an impulse of 1 there. Locks count. */
export function mobilityAt(body: RapierBody, point: Vec3, direction: Vec3): number {
  const linear = body.effectiveInvMass()
  const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia()
  const { x, y, z } = cross(minus(point, body.worldCom()), direction)
  const turning = m11 * x * x + m22 * y * y + m33 * z * z + 2 * (m12 * x * y + m13 * x * z + m23 * y * z)
  return AXES.reduce((sum, axis) => sum + linear[axis] * direction[axis] * direction[axis], turning)
}
