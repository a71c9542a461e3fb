import type { RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import { AXES, inverse, NO_ROTATION, product, rotated, vector, ZERO } from '../shared/vectors.js'

/**
 * Rapier's locks do not hold against the wobble of a lopsided body that spins. One whose inertia is the same every way
 * has none, so a body with some axes locked gets that: its own about the free axis, or the mean of two.
 */
export function evenOutInertia(body: RapierBody, locked: string): void {
  const free = AXES.filter((axis) => !locked.includes(axis))
  if (free.length === 0 || free.length === 3) return
  const [mass, centre, principal] = [body.mass(), body.localCom(), body.principalInertia()]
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
