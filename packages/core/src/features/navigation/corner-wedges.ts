import { grown } from '../../engine.js'
import type { DistanceField } from './distance-field.js'
import type { Sector } from './sectors.js'
import type { Segment } from './walls.js'
import { ROOT } from './waypoint.js'

/** A wedge is the x, y and cost of a corner, then the normals of the two lines that bound it. */
export const WEDGE_SIZE = 7
/** A sector is divided into this many cells each way. One more cell stands for everything outside it. */
const CELLS = 4
const OUTSIDE = CELLS * CELLS

/**
 * The waypoints of one sector that a path to a field's root can start with. A shortest path bends at a corner only if
 * it starts in the wedge that the corner's wall hides from the next waypoint, which rules out most corners. A plain
 * waypoint, such as a portal, has no wedge and is always a candidate.
 */
export class CornerWedges {
  // The data is packed into few arrays, since in a large level each array costs a cache miss.
  /** The wedges, then from `firstPlain` on the x, y and cost of each plain waypoint. */
  numbers: Float64Array = new Float64Array(0)
  firstPlain = 0
  plainCount = 0
  /** The waypoint id of each wedge and, from the end backwards, of each plain waypoint. */
  ids: Int32Array = new Int32Array(0)
  /**
   * For each cell, where its list starts, or -1 until it is needed. The lists follow: a count, then the wedges that may
   * touch the cell.
   */
  lists: Int32Array = new Int32Array(OUTSIDE + 1)
  version = -1
  #count = 0
  #listsLength = 0

  build({ graph, isSettled, next: nextOf, root, costs }: DistanceField, sector: Sector): void {
    const { points, sectorIds, walls } = graph
    const { length: most } = sector.waypoints
    if (most > this.ids.length) {
      this.numbers = new Float64Array(most * (WEDGE_SIZE + 3))
      this.ids = new Int32Array(most)
      this.firstPlain = most * WEDGE_SIZE
    }
    const { numbers, ids } = this
    this.plainCount = this.#count = 0
    for (let i = 0; i < sector.waypoints.length; i++) {
      const { id, x, y, ax, ay, bx, by } = sector.waypoints[i]
      if (!isSettled[id]) continue
      const next = nextOf[id]
      // A portal whose path leads back into the sector is a detour from anywhere in it.
      const staysInside = next !== ROOT && (sectorIds[next * 2] === sector.id || sectorIds[next * 2 + 1] === sector.id)
      if (ax === 0 && ay === 0 && staysInside) continue
      const onX = (next === ROOT ? root.x : points[next * 2]) - x
      const onY = (next === ROOT ? root.y : points[next * 2 + 1]) - y
      const length = Math.sqrt(onX * onX + onY * onY)
      const isCorner = length > walls.skin * 8 && (ax !== 0 || ay !== 0)
      if (!isCorner) {
        const at = this.firstPlain + this.plainCount * 3
        numbers[at] = x
        numbers[at + 1] = y
        numbers[at + 2] = costs[id]
        ids[ids.length - ++this.plainCount] = id
        continue
      }
      const comesAlongA = onX * ax + onY * ay < onX * bx + onY * by
      const side = (comesAlongA ? 1 : -1) / length
      let at = this.#count * WEDGE_SIZE
      ids[this.#count++] = id
      numbers[at++] = x
      numbers[at++] = y
      numbers[at++] = costs[id]
      numbers[at++] = -onY * side
      numbers[at++] = onX * side
      numbers[at++] = comesAlongA ? ax : bx
      numbers[at] = comesAlongA ? ay : by
    }
    this.#listsLength = OUTSIDE + 1
    this.lists.fill(-1, 0, OUTSIDE + 1)
  }

  /** Where in `lists` the list starts for the cell that a segment starts in. */
  listAt(segment: Segment, sector: Sector, field: DistanceField): number {
    const { box } = sector
    const column = ((segment.x - box[0]) / (box[2] - box[0])) * CELLS
    const row = ((segment.y - box[1]) / (box[3] - box[1])) * CELLS
    const isInside = column >= 0 && column < CELLS && row >= 0 && row < CELLS
    const cell = isInside ? (row | 0) * CELLS + (column | 0) : OUTSIDE
    return this.lists[cell] >= 0 ? this.lists[cell] : this.#list(cell, sector, field)
  }

  #list(cell: number, { box }: Sector, field: DistanceField): number {
    const { numbers } = this
    const start = this.#listsLength
    this.lists[cell] = start
    const lists = grown(this.lists, start + 1 + this.#count)
    this.lists = lists
    const halfX = (box[2] - box[0]) / CELLS / 2
    const halfY = (box[3] - box[1]) / CELLS / 2
    const x = box[0] + ((cell % CELLS) * 2 + 1) * halfX
    const y = box[1] + (Math.floor(cell / CELLS) * 2 + 1) * halfY
    const slack = field.graph.walls.skin * -8
    let end = start + 1
    for (let wedge = 0, at = 0, count = this.#count; wedge < count; wedge++, at += WEDGE_SIZE) {
      const dx = x - numbers[at]
      const dy = y - numbers[at + 1]
      const ax = numbers[at + 3]
      const ay = numbers[at + 4]
      const bx = numbers[at + 5]
      const by = numbers[at + 6]
      const isBehind = +(dx * ax + dy * ay + halfX * Math.abs(ax) + halfY * Math.abs(ay) >= slack)
      const touchesCell = isBehind & +(dx * bx + dy * by + halfX * Math.abs(bx) + halfY * Math.abs(by) >= slack)
      lists[end] = wedge
      end += cell === OUTSIDE ? 1 : touchesCell
    }
    lists[start] = end - start - 1
    this.#listsLength = end
    return start
  }
}
