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
    this.root = this.#survey(box, ONE_ROOM)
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
      part = this.#survey(part.box, most)
      for (const room of this.touching(part.box, part)) fresh.add(room)
      return part
    }
    this.root = renew(this.root, ONE_ROOM)
    return { gone, fresh: [...fresh] }
  }

  #cornersIn([left, bottom, right, top]: Box): Waypoint[] {
    const { walls } = this
    const way = this.#way
    const found: Waypoint[] = []
    for (const wall of walls.found.slice(0, walls.within(way.set(left, bottom, right, top)))) {
      const { corners, faces, box } = walls.outlines[wall]
      // One search for all its corners, which only the walls that overlap it can hide.
      const overlapping = walls.within(way.set(box[0], box[1], box[2], box[3]))
      for (let i = 0, b = 0, a = faces.length - 3; i < corners.length; i += 2, a = b, b += 3) {
        const x = corners[i]
        const y = corners[i + 1]
        if (x < left || x >= right || y < bottom || y >= top) continue
        way.x = way.toX = x
        way.y = way.toY = y
        let other = 0
        while (other < overlapping && !walls.clip(way, walls.found[other])) other++
        if (other < overlapping) continue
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

  /** Cuts a box into rooms, unless it has at `most` so many corners. */
  #survey(box: Box, most: number): Cut | Room {
    const corners = this.#cornersIn(box)
    // Each cut goes through all corners, so it sorts these and not the objects.
    const places = new Float64Array(corners.length * 2)
    const order = new Int32Array(corners.length)
    for (let i = 0; i < corners.length; i++) {
      places[i * 2] = corners[i].x
      places[i * 2 + 1] = corners[i].y
      order[i] = i
    }
    const divide = (first: number, end: number, part: Box, limit: number): Cut | Room => {
      const axis = part[2] - part[0] >= part[3] - part[1] ? 0 : 1
      const length = part[axis + 2] - part[axis]
      if (end - first <= limit || !(length > this.walls.skin * 1024)) return roomOf(part, corners, order, first, end)
      // A little off the middle, where a tidy level would have a wall's face.
      const at = part[axis] + length * 0.4987
      let middle = first
      for (let i = first; i < end; i++) {
        const corner = order[i]
        order[i] = order[middle]
        order[middle] = corner
        middle += +(places[corner * 2 + axis] < at)
      }
      const low = divide(first, middle, part.with(axis + 2, at), ROOM_CORNERS)
      return cutOf(part, axis === 0, at, low, divide(middle, end, part.with(axis, at), ROOM_CORNERS))
    }
    return divide(0, corners.length, box, most)
  }
}

function roomOf(box: Box, corners: readonly Waypoint[], order: Int32Array, first: number, end: number): Room {
  const own: Waypoint[] = []
  for (let i = first; i < end; i++) own.push(corners[order[i]])
  const rooms = [new Room(box, own)]
  for (const corner of own) corner.rooms = rooms
  return rooms[0]
}

function cutOf(box: Box, isUpright: boolean, at: number, low: Cut | Room, high: Cut | Room): Cut {
  return { box, cornerCount: low.cornerCount + high.cornerCount, isUpright, at, low, high }
}
