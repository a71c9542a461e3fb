import { plus, scaled } from '../../../engine.js'
import { UP } from '../shared/vectors.js'
import { SKIN, type CharacterProbe3D } from './character-probe-3d.js'
import type { Shape3D } from './shape-3d.js'

const MAX_ROUNDS = 4

/** A normal whose y is below this is overhead. */
const OVERHEAD = -0.1

/**
 * Moves a character out of what it overlaps, by the shortest route. `floorNormal` is the least y of a floor's normal.
 * Where there is no room between a floor and a roof, the floor wins, and the head stays in the roof.
 */
export function depenetrate(probe: CharacterProbe3D, floorNormal: number, wasStanding: boolean): void {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = probe.offset
    probe.forEachContact(SKIN / 2, ({ normal, distance, other }) => {
      const isFloor = normal.y >= floorNormal
      // Rapier moves the rigid body out of the way instead.
      if (other.kind === 'rigid' && !isFloor) return
      // The shortest way out of a low, thin roof leads up through it.
      if (isFloor && wasStanding && distance < -SKIN && probe.isUnder(other)) return
      const way = isFloor ? scaled(UP, (SKIN - distance) / normal.y) : scaled(normal, SKIN - distance)
      // A moving shape must not press the character into a wall, so its push is swept.
      if (other.kind !== 'static') probe.slideWith(way, other)
      else if (normal.y >= OVERHEAD) probe.offset = plus(probe.offset, way)
      else {
        const { y } = probe.offset
        probe.slideWith(way, undefined)
        keepOnFloor(probe, other, y - probe.offset.y)
      }
    })
    if (probe.offset === before) return
  }
}

/** A mesh has only its deepest contact, so one that is both roof and floor hides that the feet are in it too. */
function keepOnFloor(probe: CharacterProbe3D, mesh: Shape3D, pressed: number): void {
  const depth = probe.depthIn(mesh, probe.own[0].bounds.half.y / 2 + Math.max(0, pressed))
  if (depth > 0) probe.offset = plus(probe.offset, UP, depth + SKIN)
}
