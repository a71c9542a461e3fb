import { Segment, type Walls } from './walls.js'

/** A level with no more corners is one room, where every way is the shortest. A larger one is cut into small rooms. */
const ONE_ROOM = 400
const ROOM_CORNERS = 48
/** How many gates a wholly open side of a room has. */
const GATES_PER_SIDE = 4

/** A place where a way may bend: a corner of an outline, or a gate between two rooms. */
export class Waypoint {
  id = 0
  /** The normals of the faces that meet at a corner. Zero for a gate. */
  ax = 0.5
  ay = 0.5
  bx = 0.5
  by = 0.5
  readonly rooms: Room[] = []
  /** The ids of those in its rooms that a shortest way could take next. Found when first needed. */
  links: number[] | undefined = undefined
  region: Region | undefined = undefined

  constructor(
    readonly x: number,
    readonly y: number,
  ) {
    this.ax = this.ay = this.bx = this.by = 0
  }
}

/** A box of the level. Those at its edge also stand for all that lies beyond. */
export interface Room {
  readonly id: number
  readonly box: readonly number[]
  readonly waypoints: Waypoint[]
}

/** All that can be reached from some place. */
export interface Region {
  /** Holds its rooms. */
  readonly box: readonly number[]
}

interface Cut {
  readonly isUpright: boolean
  readonly at: number
  readonly low: Cut | Room
  readonly high: Cut | Room
}

/**
 * Which corners see each other. Within a room a shortest way bends only at that room's corners, and every opening
 * between rooms has a gate, so links never leave a room and yet no gap is missed, at any scale.
 */
export class Graph {
  readonly waypoints: Waypoint[] = []
  readonly rooms: Room[] = []
  /** The x and y of each waypoint. */
  readonly points: Float64Array
  readonly #root: Cut | Room
  readonly #way = new Segment()

  constructor(readonly walls: Walls) {
    this.#addCorners()
    const [x, y, width, height] = walls.boxes
    const margin = Math.min(width, height) / 8
    const box = [x - width - margin, y - height - margin, x + width + margin, y + height + margin]
    this.#root = this.#divide([...this.waypoints], box, ONE_ROOM)
    for (const axis of [0, 1]) {
      const starts = new Map<number, Room[]>()
      for (const room of this.rooms) starts.set(room.box[axis], [...(starts.get(room.box[axis]) ?? []), room])
      for (const room of this.rooms) starts.get(room.box[axis + 2])?.forEach((next) => this.#addGates(room, next, axis))
    }
    this.points = new Float64Array(this.waypoints.length * 2)
    this.waypoints.forEach((waypoint, id) => {
      waypoint.id = id
      this.points[id * 2] = waypoint.x
      this.points[id * 2 + 1] = waypoint.y
    })
  }

  roomAt(point: { readonly x: number; readonly y: number }): Room {
    let part = this.#root
    while ('at' in part) part = (part.isUpright ? point.x : point.y) < part.at ? part.low : part.high
    return part
  }

  linksOf(from: Waypoint): readonly number[] {
    if (from.links) return from.links
    const links: number[] = []
    const slack = this.walls.skin * 2
    for (const room of from.rooms) {
      for (const to of room.waypoints) {
        if (to === from || !grazes(from, to, slack) || !grazes(to, from, slack)) continue
        if (to.links ? to.links.includes(from.id) : this.#see(from, to)) links.push(to.id)
      }
    }
    return (from.links = links)
  }

  /** `undefined` in a convex pen, which has no waypoint. */
  regionAt(point: { readonly x: number; readonly y: number }): Region | undefined {
    const { waypoints } = this.roomAt(point)
    for (let i = 0; i < waypoints.length; i++) {
      const to = waypoints[i]
      if (this.walls.isClear(this.#way.set(point.x, point.y, to.x, to.y))) return to.region ?? this.#flood(to)
    }
    return undefined
  }

  /** Always from the lower id, so that rounding cannot make the answer depend on who asked first. */
  #see(a: Waypoint, b: Waypoint): boolean {
    return a.id > b.id ? this.#see(b, a) : this.walls.isClear(this.#way.set(a.x, a.y, b.x, b.y))
  }

  /** Follows every line of sight, since a corner may be in a region and yet on no shortest way. */
  #flood(start: Waypoint): Region {
    const box = [Infinity, Infinity, -Infinity, -Infinity]
    const region = (start.region = { box })
    for (const open = [start]; open.length > 0;) {
      const from = open.pop()!
      for (const room of from.rooms) {
        for (let k = 0; k < 4; k++) box[k] = k < 2 ? Math.min(box[k], room.box[k]) : Math.max(box[k], room.box[k])
        for (const to of room.waypoints) {
          if (to.region || !this.#see(from, to)) continue
          to.region = region
          open.push(to)
        }
      }
    }
    return region
  }

  #addCorners(): void {
    for (const { corners, faces } of this.walls.outlines) {
      for (let i = 0, b = 0, a = faces.length - 3; i < corners.length; i += 2, a = b, b += 3) {
        if (!this.walls.isClear(this.#way.set(corners[i], corners[i + 1], corners[i], corners[i + 1]))) continue
        const corner = new Waypoint(corners[i], corners[i + 1])
        corner.ax = faces[a]
        corner.ay = faces[a + 1]
        corner.bx = faces[b]
        corner.by = faces[b + 1]
        this.waypoints.push(corner)
      }
    }
  }

  #divide(corners: Waypoint[], box: number[], most: number): Cut | Room {
    const isUpright = box[2] - box[0] >= box[3] - box[1]
    const axis = isUpright ? 0 : 1
    if (corners.length > most && box[axis + 2] - box[axis] > this.walls.skin * 1024) {
      // A little off the middle, where a tidy level would have a wall's face.
      const at = box[axis] + (box[axis + 2] - box[axis]) * 0.4987
      const isLow = (corner: Waypoint): boolean => (isUpright ? corner.x : corner.y) < at
      const low = this.#divide(corners.filter(isLow), box.with(axis + 2, at), ROOM_CORNERS)
      const rest = corners.filter((corner) => !isLow(corner))
      return { isUpright, at, low, high: this.#divide(rest, box.with(axis, at), ROOM_CORNERS) }
    }
    const room = { id: this.rooms.length, box, waypoints: corners }
    for (const corner of corners) corner.rooms.push(room)
    this.rooms.push(room)
    return room
  }

  #addGates(low: Room, high: Room, axis: number): void {
    const at = high.box[axis]
    const from = Math.max(low.box[1 - axis], high.box[1 - axis])
    const length = Math.min(low.box[3 - axis], high.box[3 - axis]) - from
    if (length <= 0) return
    const side = axis === 0 ? this.#way.set(at, from, at, from + length) : this.#way.set(from, at, from + length, at)
    const spans = this.walls.freeSpans(side)
    for (let s = 0; s < spans.length; s += 2) {
      const share = spans[s + 1] - spans[s]
      for (let i = 0, count = Math.ceil(share * GATES_PER_SIDE); i < count; i++) {
        const along = from + length * (spans[s] + (share * (i + 0.5)) / count)
        const gate = axis === 0 ? new Waypoint(at, along) : new Waypoint(along, at)
        gate.rooms.push(low, high)
        for (const list of [this, low, high]) list.waypoints.push(gate)
      }
    }
  }
}

/** Whether the line from a point only touches the wall at a corner, as a shortest way does. */
export function grazes(corner: Waypoint, point: { readonly x: number; readonly y: number }, slack: number): boolean {
  const a = (point.x - corner.x) * corner.ax + (point.y - corner.y) * corner.ay
  const b = (point.x - corner.x) * corner.bx + (point.y - corner.y) * corner.by
  return Math.min(a, b) <= slack && Math.max(a, b) >= -slack
}
