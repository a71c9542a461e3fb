import type { Graph } from './graph.js'
import type { Box, Room } from './rooms.js'
import { Segment } from './walls.js'
import type { Waypoint } from './waypoint.js'

/** All that can be reached from some place. */
export interface Region {
  /** Holds its rooms. */
  readonly box: Box
  /** Of the graph. */
  readonly version: number
}

/** The waypoints of a room that lead to each other within it. It lasts for as long as the room and its gates do. */
export interface Pocket {
  readonly room: Room
  readonly gates: Waypoint[]
  region: Region | undefined
}

/** Tells which places lead to each other. */
export class Regions {
  readonly #way = new Segment()

  constructor(private readonly graph: Graph) {}

  /** `undefined` in a convex pen, which has no waypoint. */
  at(point: { readonly x: number; readonly y: number }): Region | undefined {
    const { graph } = this
    const way = this.#way
    const room = graph.rooms.at(point)
    way.x = point.x
    way.y = point.y
    for (let i = 0; i < room.waypoints.length; i++) {
      const to = room.waypoints[i]
      way.toX = to.x
      way.toY = to.y
      if (!graph.walls.isClear(way)) continue
      const pocket = this.#pocketOf(to, room)
      return pocket.region?.version === graph.version ? pocket.region : this.#flood(pocket)
    }
    return undefined
  }

  #flood(start: Pocket): Region {
    const box = [Infinity, Infinity, -Infinity, -Infinity]
    const region = (start.region = { box, version: this.graph.version })
    for (const open = [start]; open.length > 0;) {
      const { room, gates } = open.pop()!
      for (let k = 0; k < 4; k++) box[k] = k < 2 ? Math.min(box[k], room.box[k]) : Math.max(box[k], room.box[k])
      for (const gate of gates) {
        const beyond = this.#pocketOf(gate, gate.rooms[gate.rooms[0] === room ? 1 : 0])
        if (beyond.region === region) continue
        beyond.region = region
        open.push(beyond)
      }
    }
    return region
  }

  #pocketOf(waypoint: Waypoint, room: Room): Pocket {
    return waypoint.pockets?.[sideOf(waypoint, room)] ?? this.#fill(waypoint, room)
  }

  /** Follows every line of sight, since a corner may be in a pocket and yet on no shortest way. */
  #fill(start: Waypoint, room: Room): Pocket {
    const pocket: Pocket = { room, gates: [], region: undefined }
    const rest = room.waypoints.filter((other) => other !== start && !other.pockets?.[sideOf(other, room)])
    for (const open = [start]; open.length > 0;) {
      const from = open.pop()!
      ;(from.pockets ??= [undefined, undefined])[sideOf(from, room)] = pocket
      if (from.rooms.length > 1) pocket.gates.push(from)
      for (let i = rest.length - 1; i >= 0; i--) {
        if (!this.graph.see(from, rest[i])) continue
        open.push(rest[i])
        rest[i] = rest[rest.length - 1]
        rest.pop()
      }
    }
    return pocket
  }
}

const sideOf = (waypoint: Waypoint, room: Room): number => (waypoint.rooms[0] === room ? 0 : 1)
