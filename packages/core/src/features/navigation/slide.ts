import { nearestPoint } from './nearest-point.js'
import type { Segment, Walls } from './walls.js'

const MAX_SLIDES = 3

/** Moves the start of a way to its end, or as near as sliding along the walls brings it. It never enters one. */
export function slide(walls: Walls, way: Segment): void {
  const { faces, found, skin } = walls
  for (let slides = 0; slides <= MAX_SLIDES; slides++) {
    let share = 1
    let face = -1
    for (let i = 0, count = walls.search(way, true); i < count; i++) {
      walls.clip(way, found[i])
      if (way.face < 0) return
      if (way.enter > share) continue
      share = way.enter
      face = way.face
    }
    if (face < 0) {
      way.x = way.toX
      way.y = way.toY
      return
    }
    const x = way.toX - way.x
    const y = way.toY - way.y
    const closing = -(x * faces[face] + y * faces[face + 1])
    share = Math.max(0, share - skin / closing)
    way.x += x * share
    way.y += y * share
    // A hair more than is needed, or rounding could meet the same face again.
    const back = closing * (1 - share) + skin / 1024
    way.toX += faces[face] * back
    way.toY += faces[face + 1] * back
  }
}

/** Moves the start of a way to the nearest open place, if it is in a wall. */
export function leaveWalls(walls: Walls, way: Segment): void {
  way.toX = way.x
  way.toY = way.y
  const open = walls.isClear(way) ? undefined : nearestPoint(walls, way)
  if (open) way.set(open.x, open.y, open.x, open.y)
}
