import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import { cos, sin, type Entity } from '../../../../engine.js'
import { isJam, TOUCH_REACH, type HingeTouch } from '../../joints/is-jam.js'
import type { Shapes } from '../shapes.js'
import type { SolidShapes } from './solid-shapes.js'

/** The static colliders that jam a hinged body. `pivot` is on the plane. */
export function findJams(
  rapier: RapierWorld,
  shapes: Shapes,
  solids: SolidShapes,
  body: Entity,
  pivot: { readonly x: number; readonly y: number },
): Entity[] {
  const all = solids.at.filter((solid) => solid !== undefined)
  const own = all.filter((solid) => solid.body === body)
  const parts = own.flatMap((solid) => solid.parts.map(({ handle }) => rapier.colliders.get(handle)!))
  for (const { index } of own) shapes.behind.catchUpAt(index)
  const metre = rapier.lengthUnit
  const reach = TOUCH_REACH * metre
  const touchesOf = (handle: number, angle: number): HingeTouch[] =>
    parts.flatMap((part) => {
      const { x, y } = part.translation()
      const position = {
        x: pivot.x + (x - pivot.x) * cos(angle) - (y - pivot.y) * sin(angle),
        y: pivot.y + (x - pivot.x) * sin(angle) + (y - pivot.y) * cos(angle),
      }
      const touch = rapier.colliders.get(handle)!.contactShape(part.shape, position, part.rotation() + angle, reach)
      if (!touch) return []
      return { depth: -touch.distance / metre, upward: shapes.upAxis === 1 ? touch.normal1.y : 0, alongAxis: 0 }
    })
  return all
    .filter((other) => other.kind === 'static' && own.some(({ index }) => boxesMeet(shapes, index, other.index, reach)))
    .filter((other) => isJam((angle) => other.parts.flatMap(({ handle }) => touchesOf(handle, angle))))
    .map(({ entity }) => entity)
}

function boxesMeet({ tightBoxes: boxes }: Shapes, a: number, b: number, reach: number): boolean {
  const p = a * 4
  const q = b * 4
  const gapX = Math.max(boxes[p] - boxes[q + 2], boxes[q] - boxes[p + 2])
  return Math.max(gapX, boxes[p + 1] - boxes[q + 3], boxes[q + 1] - boxes[p + 3]) <= reach
}
