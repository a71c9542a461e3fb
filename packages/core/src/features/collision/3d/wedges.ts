import { cross, dot, lengthOf, plus, scaled, unit, type Vec3 } from '../../../engine.js'
import { DOWN, slideAlong, UP, ZERO } from '../shared/vectors.js'
import { SKIN, type CharacterProbe3D, type Hit } from './character-probe-3d.js'

/** The most surfaces that are looked for round a character's feet. */
const MAX_SURFACES = 6

/** A way that goes into a surface by less than this runs along it. */
const ALONG = 1e-4

/**
 * Slopes that are each too steep count as a floor where they hold a character between them, or it could never jump
 * out. `first` is the hit below the character, and `floorNormal` the least y of a floor's normal. If the character is
 * held, this moves it to the bottom, and gives the normal of that floor.
 */
export function settleInWedge(probe: CharacterProbe3D, first: Hit, floorNormal: number): Vec3 | undefined {
  const start = probe.offset
  const normals = [first.normal]
  probe.offset = plus(start, DOWN, first.distance)
  while (normals.length <= MAX_SURFACES) {
    const descent = steepestDescent(normals)
    // What the surfaces take from a fall is the push of the floor that they make together.
    const normal = unit(plus(UP, descent))
    if (normal.y >= floorNormal) {
      // Rounding must not move a character that is at rest.
      if (lengthOf(plus(probe.offset, start, -1)) < SKIN / 4) probe.offset = start
      return normal
    }
    const direction = unit(descent)
    const hit = probe.cast(direction, Math.max(SKIN * 3, first.distance * 2))
    if (!hit) break
    probe.offset = plus(probe.offset, direction, hit.distance)
    normals.push(hit.normal)
  }
  probe.offset = start
  return undefined
}

/** What is left of a fall by one unit among some surfaces: along one, along the crease of two, or nothing. */
function steepestDescent(normals: readonly Vec3[]): Vec3 {
  const ways = normals.flatMap((a, i) => [
    slideAlong(DOWN, a),
    ...normals.slice(0, i).map((b) => {
      const crease = unit(cross(a, b))
      return scaled(crease, -crease.y)
    }),
  ])
  const open = ways.filter((way) => normals.every((normal) => dot(way, normal) > -ALONG))
  return open.reduce((steepest, way) => (way.y < steepest.y ? way : steepest), ZERO)
}
