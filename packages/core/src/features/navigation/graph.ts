import { grown } from '../../engine.js'
import { Linker } from './linker.js'
import { Regions } from './regions.js'
import { Rooms, type Box, type Room } from './rooms.js'
import { Segment, type Walls } from './walls.js'
import { byPlace, Waypoint } from './waypoint.js'

/** How many gates a wholly open side of a room has. */
const GATES_PER_SIDE = 4

const idsIn = (rooms: readonly Room[]): number[] => rooms.flatMap(({ waypoints }) => waypoints.map(({ id }) => id))

/**
 * Which corners see each other. Within a room a shortest way bends only at that room's corners, and every opening
 * between rooms has a gate, so links never leave a room and yet no gap is missed, at any scale.
 */
export class Graph {
  readonly rooms: Rooms
  readonly regions = new Regions(this)
  /** Counts the changes to its walls. */
  version = 0
  /** By id. Some are no longer in any room. */
  readonly waypoints: Waypoint[] = []
  /** By id: the x and y of a waypoint. */
  points: Float64Array = new Float64Array(0)
  /** By id: the ids of a gate's rooms, or twice that of a corner's. */
  roomIds: Int32Array = new Int32Array(0)
  /** Every room's id is less. */
  roomIdLimit = 0
  /** By id, for each of its two `roomIds`: where its links start and end in `linksIn` that room. */
  linkRanges: Int32Array = new Int32Array(0)
  // By room id.
  readonly #rooms: Room[] = []
  readonly #links: (Int32Array | undefined)[] = []
  readonly #linker = new Linker()
  readonly #freeIds: number[] = []
  readonly #freeRoomIds: number[] = []
  readonly #way = new Segment()

  constructor(public walls: Walls) {
    this.rooms = new Rooms(walls)
    this.#replace([], this.rooms.touching(this.rooms.root.box))
  }

  /** Takes walls with the same bounds, which differ only within `changes`. Gives the ids that went or came. */
  update(walls: Walls, changes: readonly Box[]): number[] {
    this.walls = walls
    this.version++
    const { gone, fresh } = this.rooms.update(walls, changes)
    const went = idsIn(gone)
    this.#replace(gone, fresh)
    return went.concat(idsIn(fresh))
  }

  /** For each waypoint of a room, the ids of those that a shortest way could take next. Found when first needed. */
  linksIn(roomId: number): Int32Array {
    return (this.#links[roomId] ??= this.#findLinks(this.#rooms[roomId]))
  }

  /** Always from the same end, so that rounding cannot make the answer depend on who asked first. */
  see(a: Waypoint, b: Waypoint): boolean {
    const isInOrder = a.x < b.x || (a.x === b.x && a.y < b.y)
    const from = isInOrder ? a : b
    const to = isInOrder ? b : a
    return this.walls.isClear(this.#way.set(from.x, from.y, to.x, to.y))
  }

  #findLinks(room: Room): Int32Array {
    const { waypoints } = room
    const count = this.#linker.link(room, this.walls)
    const { pairs } = this.#linker
    const ends = new Int32Array(waypoints.length)
    const ids = new Int32Array(waypoints.length)
    for (let i = 0; i < count * 2; i++) ends[pairs[i]]++
    for (let i = 0, start = 0; i < waypoints.length; i++) {
      const id = (ids[i] = waypoints[i].id)
      const at = id * 4 + (this.roomIds[id * 2] === room.id ? 0 : 2)
      const end = start + ends[i]
      ends[i] = this.linkRanges[at] = start
      start = this.linkRanges[at + 1] = end
    }
    const links = new Int32Array(count * 2)
    for (let i = 0; i < count * 2; i++) links[ends[pairs[i]]++] = ids[pairs[i ^ 1]]
    return links
  }

  #replace(gone: readonly Room[], fresh: readonly Room[]): void {
    for (const room of gone) {
      this.#freeRoomIds.push(room.id)
      for (const waypoint of room.waypoints) {
        if (waypoint.id >= 0) this.#freeIds.push(waypoint.id)
        waypoint.id = -1
      }
    }
    for (const room of fresh) {
      room.id = this.#freeRoomIds.pop() ?? this.roomIdLimit++
      this.#rooms[room.id] = room
      this.#links[room.id] = undefined
    }
    for (const room of fresh) for (const corner of room.waypoints) this.#add(corner)

    const isFresh = new Set(fresh)
    const touched = new Set(fresh)
    for (const room of fresh) {
      for (const next of this.rooms.touching(room.box)) {
        touched.add(next)
        for (let axis = 0; axis < 2; axis++) {
          if (room.box[axis + 2] === next.box[axis]) this.#addGates(room, next, axis)
          else if (next.box[axis + 2] === room.box[axis] && !isFresh.has(next)) this.#addGates(next, room, axis)
        }
      }
    }
    for (const room of touched) {
      room.waypoints = room.waypoints.filter(({ id }) => id >= 0).toSorted(byPlace)
      this.#links[room.id] = undefined
      for (const waypoint of room.waypoints) {
        if (waypoint.pockets) waypoint.pockets[waypoint.rooms.indexOf(room)] = undefined
      }
    }
  }

  #add(waypoint: Waypoint): void {
    const id = (waypoint.id = this.#freeIds.pop() ?? this.waypoints.length)
    this.waypoints[id] = waypoint
    if (id * 2 === this.points.length) {
      this.points = grown(this.points, id * 2 + 2)
      this.roomIds = grown(this.roomIds, id * 2 + 2)
      this.linkRanges = grown(this.linkRanges, id * 4 + 4)
    }
    const { points, roomIds } = this
    points[id * 2] = waypoint.x
    points[id * 2 + 1] = waypoint.y
    roomIds[id * 2] = waypoint.rooms[0].id
    roomIds[id * 2 + 1] = waypoint.rooms[waypoint.rooms.length - 1].id
  }

  #addGates(low: Room, high: Room, axis: number): void {
    const at = high.box[axis]
    const from = Math.max(low.box[1 - axis], high.box[1 - axis])
    const length = Math.min(low.box[3 - axis], high.box[3 - axis]) - from
    if (length <= 0) return
    const side = axis === 0 ? this.#way.set(at, from, at, from + length) : this.#way.set(from, at, from + length, at)
    const spans = this.walls.freeSpans(side)
    const rooms = [low, high]
    for (let s = 0; s < spans.length; s += 2) {
      const share = spans[s + 1] - spans[s]
      for (let i = 0, count = Math.ceil(share * GATES_PER_SIDE); i < count; i++) {
        const along = from + length * (spans[s] + (share * (i + 0.5)) / count)
        const gate = axis === 0 ? new Waypoint(at, along) : new Waypoint(along, at)
        gate.rooms = rooms
        this.#add(gate)
        for (const room of rooms) room.waypoints.push(gate)
      }
    }
  }
}
