import { Segment, type Walls } from './walls.js'
import { Waypoint } from './waypoint.js'

/** A level with no more corners is one room, where every way is the shortest. A larger one is cut into small rooms. */
const ONE_ROOM = 400
const ROOM_CORNERS = 48

/** Min x, min y, max x, max y. */
export type Box = readonly number[]

/** A box of the level. Those at its edge also stand for all that lies beyond. */
export class Room {
  id = -1
  readonly cornerCount: number

  constructor(
    readonly box: Box,
    /** Its corners and, once the graph has added them, its gates. */
    public waypoints: Waypoint[],
  ) {
    this.cornerCount = waypoints.length
  }
}

interface Cut {
  readonly box: Box
  readonly cornerCount: number
  readonly isUpright: boolean
  readonly at: number
  readonly low: Cut | Room
  readonly high: Cut | Room
}

const touch = (a: Box, b: Box): boolean => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]

/** The box to cut into rooms. It is rounded outwards, so that few changes to the walls move it. */
export function boundsOf({ boxes: [x, y, width, height] }: Walls): Box {
  const margin = Math.min(width, height) / 8
  let unit = 1
  while (unit < margin && unit < 1e30) unit *= 2
  while (unit > margin && unit > 1e-30) unit /= 2
  const low = [x - width, y - height].map((at) => Math.floor((at - margin) / unit) * unit)
  return [...low, ...[x + width, y + height].map((at) => Math.ceil((at + margin) / unit) * unit)]
}

/** Halves a level until each part has few corners. The rooms follow from the walls alone, however they came about. */
export class Rooms {
  root: Cut | Room
  readonly #way = new Segment()

  constructor(private walls: Walls) {
    const box = boundsOf(walls)
    this.root = this.#divide(this.#cornersIn(box), box, ONE_ROOM)
  }

  get isDivided(): boolean {
    return !(this.root instanceof Room)
  }

  at(point: { readonly x: number; readonly y: number }): Room {
    let part = this.root
    while (!(part instanceof Room)) part = (part.isUpright ? point.x : point.y) < part.at ? part.low : part.high
    return part
  }

  touching(box: Box, part = this.root, found: Room[] = []): Room[] {
    if (!touch(part.box, box)) return found
    if (!(part instanceof Room)) return this.touching(box, part.high, this.touching(box, part.low, found))
    found.push(part)
    return found
  }

  /** Replaces the rooms that the changed boxes touch. Gives those that went and those that came. */
  update(walls: Walls, changes: readonly Box[]): { gone: Room[]; fresh: Room[] } {
    this.walls = walls
    const gone: Room[] = []
    const fresh = new Set<Room>()
    const renew = (old: Cut | Room, most: number): Cut | Room => {
      if (!changes.some((box) => touch(box, old.box))) return old
      let part = old
      if (!(old instanceof Room)) {
        const [low, high] = [renew(old.low, ROOM_CORNERS), renew(old.high, ROOM_CORNERS)]
        part = cutOf(old.box, old.isUpright, old.at, low, high)
        if (part.cornerCount > most) return part
      }
      for (const room of this.touching(part.box, part)) if (!fresh.delete(room)) gone.push(room)
      part = this.#divide(this.#cornersIn(part.box), part.box, most)
      for (const room of this.touching(part.box, part)) fresh.add(room)
      return part
    }
    this.root = renew(this.root, ONE_ROOM)
    return { gone, fresh: [...fresh] }
  }

  #cornersIn([left, bottom, right, top]: Box): Waypoint[] {
    const { walls } = this
    const found: Waypoint[] = []
    for (const wall of walls.found.slice(0, walls.within(this.#way.set(left, bottom, right, top)))) {
      const { corners, faces } = walls.outlines[wall]
      for (let i = 0, b = 0, a = faces.length - 3; i < corners.length; i += 2, a = b, b += 3) {
        const x = corners[i]
        const y = corners[i + 1]
        if (x < left || x >= right || y < bottom || y >= top || !walls.isClear(this.#way.set(x, y, x, y))) continue
        const corner = new Waypoint(x, y)
        corner.ax = faces[a]
        corner.ay = faces[a + 1]
        corner.bx = faces[b]
        corner.by = faces[b + 1]
        found.push(corner)
      }
    }
    return found
  }

  #divide(corners: Waypoint[], box: Box, most: number): Cut | Room {
    const isUpright = box[2] - box[0] >= box[3] - box[1]
    const axis = isUpright ? 0 : 1
    if (corners.length > most && box[axis + 2] - box[axis] > this.walls.skin * 1024) {
      // A little off the middle, where a tidy level would have a wall's face.
      const at = box[axis] + (box[axis + 2] - box[axis]) * 0.4987
      const isLow = (corner: Waypoint): boolean => (isUpright ? corner.x : corner.y) < at
      const low = this.#divide(corners.filter(isLow), box.with(axis + 2, at), ROOM_CORNERS)
      const rest = corners.filter((corner) => !isLow(corner))
      return cutOf(box, isUpright, at, low, this.#divide(rest, box.with(axis, at), ROOM_CORNERS))
    }
    const room = new Room(box, corners)
    const rooms = [room]
    for (const corner of corners) corner.rooms = rooms
    return room
  }
}

function cutOf(box: Box, isUpright: boolean, at: number, low: Cut | Room, high: Cut | Room): Cut {
  return { box, cornerCount: low.cornerCount + high.cornerCount, isUpright, at, low, high }
}
