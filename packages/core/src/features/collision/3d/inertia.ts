import type { RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import { AXES, inverse, NO_ROTATION, product, rotated, vector, ZERO } from '../shared/vectors.js'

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
  const back = inverse(product(body.rotation(), body.principalInertiaLocalFrame()))
  let inertia = 0
  for (const axis of free) {
    const { x, y, z } = rotated({ ...ZERO, [axis]: 1 }, back)
    inertia += (principal.x * x * x + principal.y * y * y + principal.z * z * z) / free.length
  }
  for (let i = 0; i < body.numColliders(); i++) body.collider(i).setMass(0)
  body.setAdditionalMassProperties(mass, centre, vector(inertia, inertia, inertia), NO_ROTATION, false)
  body.recomputeMassPropertiesFromColliders()
}
