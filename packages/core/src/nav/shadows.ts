import { grown } from '../ecs/index-set.js'
import type { Field } from './field.js'
import type { Room } from './rooms.js'
import type { Segment } from './walls.js'
import { ROOT } from './waypoint.js'

/** A shadow is the x, y, cost and id of a waypoint, then two normals that bound where it is the next one to take. */
const SHADOW_SIZE = 8
/** A room is so many cells wide and high. One more cell stands for all that is outside it. */
const CELLS = 6
const OUTSIDE = CELLS * CELLS

/**
 * The waypoints of one room that a way to a field's root can start with. A way bends at a corner only if it starts in
 * the shadow that the corner casts, which rules out most of them.
 */
export class Shadows {
  numbers: Float64Array = new Float64Array(0)
  /** For each cell that was asked about: a count, then where in `numbers` the shadows are that may fall on it. */
  lists: Int32Array = new Int32Array(0)
  version = -1
  #length = 0
  #listsLength = 0
  readonly #starts = new Int32Array(OUTSIDE + 1)

  cast({ graph, isSettled, next: nextOf, root, costs }: Field, room: Room): void {
    const { points, roomIds, walls } = graph
    const numbers = (this.numbers = grown(this.numbers, room.waypoints.length * SHADOW_SIZE))
    let at = 0
    for (let i = 0; i < room.waypoints.length; i++) {
      const { id, x, y, ax, ay, bx, by } = room.waypoints[i]
      if (!isSettled[id]) continue
      const next = nextOf[id]
      // A gate that leads back into the room is a detour from anywhere in it.
      const staysInside = next !== ROOT && (roomIds[next * 2] === room.id || roomIds[next * 2 + 1] === room.id)
      if (ax === 0 && ay === 0 && staysInside) continue
      const onX = (next === ROOT ? root.x : points[next * 2]) - x
      const onY = (next === ROOT ? root.y : points[next * 2 + 1]) - y
      const length = Math.sqrt(onX * onX + onY * onY)
      const isCorner = length > walls.skin * 8 && (ax !== 0 || ay !== 0)
      const comesAlongA = onX * ax + onY * ay < onX * bx + onY * by
      const side = !isCorner ? 0 : (comesAlongA ? 1 : -1) / length
      numbers[at++] = x
      numbers[at++] = y
      numbers[at++] = costs[id]
      numbers[at++] = id
      numbers[at++] = -onY * side
      numbers[at++] = onX * side
      numbers[at++] = !isCorner ? 0 : comesAlongA ? ax : bx
      numbers[at++] = !isCorner ? 0 : comesAlongA ? ay : by
    }
    this.#length = at
    this.#listsLength = 0
    this.#starts.fill(-1)
  }

  /** Where in `lists` the list is for the start of a way. */
  listAt(way: Segment, room: Room, field: Field): number {
    const { box } = room
    const column = ((way.x - box[0]) / (box[2] - box[0])) * CELLS
    const line = ((way.y - box[1]) / (box[3] - box[1])) * CELLS
    const isInside = column >= 0 && column < CELLS && line >= 0 && line < CELLS
    const cell = isInside ? (line | 0) * CELLS + (column | 0) : OUTSIDE
    return this.#starts[cell] >= 0 ? this.#starts[cell] : this.#list(cell, room, field)
  }

  #list(cell: number, { box }: Room, field: Field): number {
    const { numbers } = this
    const start = (this.#starts[cell] = this.#listsLength)
    const lists = (this.lists = grown(this.lists, start + 1 + this.#length / SHADOW_SIZE))
    const halfX = (box[2] - box[0]) / CELLS / 2
    const halfY = (box[3] - box[1]) / CELLS / 2
    const x = box[0] + ((cell % CELLS) * 2 + 1) * halfX
    const y = box[1] + (Math.floor(cell / CELLS) * 2 + 1) * halfY
    const slack = field.graph.walls.skin * -8
    let end = start + 1
    for (let at = 0; at < this.#length; at += SHADOW_SIZE) {
      let falls = 1
      for (let k = at + 4; k < at + SHADOW_SIZE; k += 2) {
        const atCentre = (x - numbers[at]) * numbers[k] + (y - numbers[at + 1]) * numbers[k + 1]
        falls &= +(atCentre + halfX * Math.abs(numbers[k]) + halfY * Math.abs(numbers[k + 1]) >= slack)
      }
      lists[end] = at
      end += cell === OUTSIDE ? 1 : falls
    }
    lists[start] = end - start - 1
    this.#listsLength = end
    return start
  }
}
