import type { EntityIndices } from '../../../engine.js'
import type { DrawContact, DrawnMatrices } from '../shared/space.js'
import { NarrowPhase2D } from './narrow-phase-2d.js'
import type { Space2D } from './space-2d.js'

/** Marks where 2D shapes touch. A mark moves with its colliders to where they are drawn. */
export function markContacts2D(
  { pairs, shapes, impacts, solvedContacts }: Space2D,
  entities: EntityIndices,
  drawn: DrawnMatrices,
  mark: DrawContact,
): void {
  const { geometries, positions, upAxis } = shapes
  const narrow = new NarrowPhase2D()
  // Nothing in a game depends on when this is done.
  shapes.behind.catchUp()
  for (const contact of [...pairs.contacts, ...solvedContacts]) {
    if (!contact) continue
    const a = entities.indexOf(contact.a)
    const b = entities.indexOf(contact.b)
    if (!shapes.has(a) || !shapes.has(b)) continue
    narrow.x = positions[a * 4] - positions[b * 4]
    narrow.y = positions[a * 4 + 1] - positions[b * 4 + 1]
    if (!geometries[a]?.parts.length || !geometries[b]?.parts.length) continue
    narrow.measureGeometries(geometries[a], geometries[b])
    impacts.normalX = narrow.normalX
    impacts.normalY = narrow.normalY
    impacts.findPoint(a, b, 0)
    const x = impacts.x - positions[a * 4]
    const y = impacts.y - positions[a * 4 + 1]
    const origin = drawn.matrixAt(a).subarray(9)
    const { normalX, normalY } = narrow
    if (upAxis === 1) mark(origin[0] + x, origin[1] + y, origin[2], normalX, normalY, 0)
    else mark(origin[0] + x, origin[1], origin[2] + y, normalX, 0, normalY)
  }
}
