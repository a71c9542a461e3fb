import type { Vec2 } from '../../engine.js'
import { EVERYWHERE } from './sectors.js'
import { Segment, type Walls } from './walls.js'

/** A point on the edge of the free space. */
export interface EdgePoint extends Vec2 {
  /** Its distance from the point that was asked about. */
  readonly gap: number
}

/** The nearest point on the edge of the free space that `accepts` takes. It looks only at the walls in `box`. */
export function nearestPoint(
  walls: Walls,
  { x, y }: Readonly<Vec2>,
  box: readonly number[] = EVERYWHERE,
  accepts: (point: EdgePoint) => boolean = () => true,
): EdgePoint | undefined {
  const segment = new Segment()
  const whole = Math.abs(x - walls.boxes[0]) + Math.abs(y - walls.boxes[1]) + walls.boxes[2] + walls.boxes[3]
  for (let searched = -1, reach = walls.skin * 2048; searched < whole; searched = reach, reach *= 2) {
    segment.set(
      Math.max(box[0], x - reach),
      Math.max(box[1], y - reach),
      Math.min(box[2], x + reach),
      Math.min(box[3], y + reach),
    )
    const points: EdgePoint[] = []
    for (const wall of walls.found.slice(0, walls.within(segment))) {
      const { corners } = walls.outlines[wall]
      for (let b = 0, a = corners.length - 2; b < corners.length; a = b, b += 2) {
        addNearest(walls, segment.set(corners[a], corners[a + 1], corners[b], corners[b + 1]), { x, y }, reach, points)
      }
    }
    const nearest = points.toSorted((a, b) => a.gap - b.gap).find((point) => point.gap > searched && accepts(point))
    if (nearest) return nearest
  }
  return undefined
}

/**
 * For each stretch of an edge that is outside every wall, adds its nearest point to `to`, if that is within `reach`.
 */
function addNearest(walls: Walls, edge: Segment, to: Vec2, reach: number, points: EdgePoint[]): void {
  const alongX = edge.toX - edge.x
  const alongY = edge.toY - edge.y
  const length = Math.sqrt(alongX * alongX + alongY * alongY)
  const foot = ((to.x - edge.x) * alongX + (to.y - edge.y) * alongY) / (length * length)
  function nearestIn(from: number, end: number): EdgePoint {
    const share = Math.max(from, Math.min(end, foot))
    const x = edge.x + alongX * share
    const y = edge.y + alongY * share
    return { x, y, gap: Math.sqrt((x - to.x) * (x - to.x) + (y - to.y) * (y - to.y)) }
  }
  if (!(nearestIn(0, 1).gap <= reach)) return
  const spans = walls.freeSpans(edge)
  for (let s = 0; s < spans.length; s += 2) {
    const margin = Math.min(walls.skin / length, (spans[s + 1] - spans[s]) / 2)
    const point = nearestIn(spans[s] + margin, spans[s + 1] - margin)
    if (point.gap <= reach) points.push(point)
  }
}
