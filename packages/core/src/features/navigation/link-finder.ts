import { grown } from '../../engine.js'
import type { Sector } from './sectors.js'
import { Segment, type Walls } from './walls.js'

/** A waypoint's x and y, then its two normals. */
const POINT_SIZE = 6

/**
 * Finds the pairs of a sector's waypoints that a shortest path could pass between: they see each other, along a line
 * that is tangent at both. Mapping a level tests millions of pairs, so a sector is done at once, in flat lists, against
 * only its own walls.
 */
export class LinkFinder {
  /** After `link`: for each pair, two positions in the sector's waypoints, in rising order. */
  pairs: Int32Array = new Int32Array(256)
  #points: Float64Array = new Float64Array(0)
  /** The walls of the sector, and for each the centre of its box, then half its extent. */
  #walls: Int32Array = new Int32Array(0)
  #boxes: Float64Array = new Float64Array(0)
  /**
   * For each waypoint and each 32 walls, four words with a bit per wall: whether the waypoint is left of the wall,
   * below it, right of it and above it.
   */
  #sides: Int32Array = new Int32Array(0)
  #words = 0
  #candidates: Int32Array = new Int32Array(0)
  readonly #segment = new Segment()

  /** Fills `pairs`, and gives how many there are. */
  link(sector: Sector, walls: Walls): number {
    const count = sector.waypoints.length
    this.#gather(sector, walls)
    this.#candidates = grown(this.#candidates, count)
    let end = 0
    for (let from = 0; from < count; from++) {
      const found = this.#findTangent(from, count, walls)
      const pairs = grown(this.pairs, end + found * 2)
      this.pairs = pairs
      for (let i = 0; i < found; i++) {
        pairs[end] = from
        pairs[end + 1] = this.#candidates[i]
        end += 2 * +this.#canSee(from, this.#candidates[i], walls)
      }
    }
    return end / 2
  }

  #gather({ box, waypoints }: Sector, walls: Walls): void {
    const count = walls.within(this.#segment.set(box[0], box[1], box[2], box[3]))
    const words = Math.ceil(count / 32)
    this.#words = words
    const own = grown(this.#walls, count)
    this.#walls = own
    const boxes = grown(this.#boxes, count * 4)
    this.#boxes = boxes
    const points = grown(this.#points, waypoints.length * POINT_SIZE)
    this.#points = points
    const sides = grown(this.#sides, waypoints.length * words * 4)
    this.#sides = sides
    sides.fill(0, 0, waypoints.length * words * 4)
    for (let i = 0, at = 0; i < waypoints.length; i++) {
      const { x, y, ax, ay, bx, by } = waypoints[i]
      points[at++] = x
      points[at++] = y
      points[at++] = ax
      points[at++] = ay
      points[at++] = bx
      points[at++] = by
    }
    // Each box is a skin larger than its wall, so a point on the edge of the box is outside the wall.
    const outer = walls.list.boxes
    for (let w = 0; w < count; w++) {
      const wall = walls.found[w]
      own[w] = wall
      const minX = outer[wall * 4]
      const minY = outer[wall * 4 + 1]
      const maxX = outer[wall * 4 + 2]
      const maxY = outer[wall * 4 + 3]
      boxes[w * 4] = (minX + maxX) / 2
      boxes[w * 4 + 1] = (minY + maxY) / 2
      boxes[w * 4 + 2] = (maxX - minX) / 2
      boxes[w * 4 + 3] = (maxY - minY) / 2
      for (let i = 0, at = (w >> 5) * 4; i < waypoints.length; i++, at += words * 4) {
        sides[at] |= +(points[i * POINT_SIZE] <= minX) << w
        sides[at + 1] |= +(points[i * POINT_SIZE + 1] <= minY) << w
        sides[at + 2] |= +(points[i * POINT_SIZE] >= maxX) << w
        sides[at + 3] |= +(points[i * POINT_SIZE + 1] >= maxY) << w
      }
    }
    // The unused bits of the last word are set to "left of", so that `#canSee` skips them.
    for (let i = 1; count & 31 && i <= waypoints.length; i++) sides[(i * words - 1) * 4] |= -1 << count
  }

  /** Lists the later waypoints to which the line is tangent at both ends. It is `isTangent` without branches. */
  #findTangent(from: number, count: number, walls: Walls): number {
    const points = this.#points
    const candidates = this.#candidates
    const slack = walls.skin * 2
    const at = from * POINT_SIZE
    const x = points[at]
    const y = points[at + 1]
    const ax = points[at + 2]
    const ay = points[at + 3]
    const bx = points[at + 4]
    const by = points[at + 5]
    let ahead = 0
    for (let to = from + 1; to < count; to++) {
      const dx = points[to * POINT_SIZE] - x
      const dy = points[to * POINT_SIZE + 1] - y
      const a = dx * ax + dy * ay
      const b = dx * bx + dy * by
      candidates[ahead] = to
      ahead += (+(a <= slack) | +(b <= slack)) & (+(a >= -slack) | +(b >= -slack))
    }
    let found = 0
    for (let i = 0; i < ahead; i++) {
      const k = candidates[i] * POINT_SIZE
      const dx = x - points[k]
      const dy = y - points[k + 1]
      const a = dx * points[k + 2] + dy * points[k + 3]
      const b = dx * points[k + 4] + dy * points[k + 5]
      candidates[found] = candidates[i]
      found += (+(a <= slack) | +(b <= slack)) & (+(a >= -slack) | +(b >= -slack))
    }
    return found
  }

  /**
   * Whether two waypoints see each other. A wall can be between them only if they are not on the same side of its box.
   */
  #canSee(from: number, to: number, walls: Walls): boolean {
    const points = this.#points
    const sides = this.#sides
    const boxes = this.#boxes
    const words = this.#words
    const segment = this.#segment
    const x = points[from * POINT_SIZE]
    segment.x = x
    const y = points[from * POINT_SIZE + 1]
    segment.y = y
    segment.toX = points[to * POINT_SIZE]
    segment.toY = points[to * POINT_SIZE + 1]
    const alongX = segment.toX - x
    const alongY = segment.toY - y
    for (let word = 0, p = from * words * 4, q = to * words * 4; word < words; word++, p += 4, q += 4) {
      const apartX = (sides[p] & sides[q]) | (sides[p + 2] & sides[q + 2])
      const apartY = (sides[p + 1] & sides[q + 1]) | (sides[p + 3] & sides[q + 3])
      for (let left = ~(apartX | apartY); left !== 0; left ^= 1 << (31 - Math.clz32(left))) {
        const w = word * 32 + 31 - Math.clz32(left)
        const across = Math.abs((boxes[w * 4] - x) * alongY - (boxes[w * 4 + 1] - y) * alongX)
        if (across > boxes[w * 4 + 2] * Math.abs(alongY) + boxes[w * 4 + 3] * Math.abs(alongX)) continue
        if (walls.blocks(segment, this.#walls[w])) return false
      }
    }
    return true
  }
}
