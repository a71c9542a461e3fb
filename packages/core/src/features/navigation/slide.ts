import { nearestPoint } from './nearest-point.js'
import type { Segment, Walls } from './walls.js'

const MAX_SLIDES = 3

/** Moves the start of a segment to its end, or as near as sliding along the walls brings it. It never enters a wall. */
export function slide(walls: Walls, segment: Segment): void {
  const { faces, found, skin } = walls
  for (let slides = 0; slides <= MAX_SLIDES; slides++) {
    let share = 1
    let face = -1
    for (let i = 0, count = walls.search(segment, true); i < count; i++) {
      walls.clip(segment, found[i])
      if (segment.face < 0) return
      if (segment.enter > share) continue
      share = segment.enter
      face = segment.face
    }
    if (face < 0) {
      segment.x = segment.toX
      segment.y = segment.toY
      return
    }
    const x = segment.toX - segment.x
    const y = segment.toY - segment.y
    const closing = -(x * faces[face] + y * faces[face + 1])
    share = Math.max(0, share - skin / closing)
    segment.x += x * share
    segment.y += y * share
    // Push a little more than is needed, or rounding could hit the same face again.
    const back = closing * (1 - share) + skin / 1024
    segment.toX += faces[face] * back
    segment.toY += faces[face + 1] * back
  }
}

/** Moves the start of a segment to the nearest open place, if it is in a wall. */
export function leaveWalls(walls: Walls, segment: Segment): void {
  segment.toX = segment.x
  segment.toY = segment.y
  const open = walls.isClear(segment) ? undefined : nearestPoint(walls, segment)
  if (open) segment.set(open.x, open.y, open.x, open.y)
}
