import { Cuboid } from '@dimforge/rapier3d-deterministic-compat'
import { dot, inverseTurn, minus, plus, rotated, type Vec3 } from '../../../engine.js'
import { vector } from '../shared/vectors.js'
import { nearestInBox } from './box-gaps.js'
import type { ContactPoint, PosedGeometry } from './narrow-phase-3d.js'

/** An axis whose part along a normal is less than this lies across it. */
const ACROSS = 1e-3

/**
 * Where a face or an edge of a box meets another box, Rapier gives any point that they share, often a corner. This gives
 * the one that is nearest to the middle of that face or edge.
 */
export function middleOfTouch(posed: PosedGeometry, target: PosedGeometry, { point, normal }: ContactPoint): Vec3 {
  if (!(posed.geometry.rapierShape instanceof Cuboid && target.geometry.rapierShape instanceof Cuboid)) return point
  const { half } = posed.geometry
  const { x, y, z } = rotated(normal, inverseTurn(posed.quaternion))
  const side = (part: number): number => (Math.abs(part) < ACROSS ? 0 : -Math.sign(part))
  const local = vector(side(x) * half.x, side(y) * half.y, side(z) * half.z)
  const middle = plus(posed.position, rotated(local, posed.quaternion))
  const level = plus(middle, normal, dot(minus(point, middle), normal))
  const inTarget = nearestInBox(
    target.geometry.half,
    rotated(minus(level, target.position), inverseTurn(target.quaternion)),
  )
  const found = plus(target.position, rotated(inTarget, target.quaternion))
  // Where two edges cross, the middle of one is not on the other.
  const isShared =
    Math.abs(side(x)) + Math.abs(side(y)) + Math.abs(side(z)) === 1 ||
    dot(minus(found, level), minus(found, level)) < ACROSS * ACROSS
  return isShared ? found : point
}
