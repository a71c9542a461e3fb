import { Segment, type Walls } from './walls.js'
import { Waypoint } from './waypoint.js'

/** A level with at most this many corners is one sector, where every path is the shortest. A larger one is divided. */
const MAX_UNDIVIDED_CORNERS = 400
const MAX_SECTOR_CORNERS = 48

/** Min x, min y, max x, max y. */
export type Box = readonly number[]

/** A rectangular part of the level. The sectors at its edge also stand for everything beyond. */
export class Sector {
  id = -1
  readonly cornerCount: number

  constructor(
    readonly box: Box,
    /** Its corners and, once the graph has added them, its portals. */
    public waypoints: Waypoint[],
  ) {
    this.cornerCount = waypoints.length
  }
}

interface Split {
  readonly box: Box
  readonly cornerCount: number
  readonly isVertical: boolean
  readonly at: number
  readonly low: Split | Sector
  readonly high: Split | Sector
}

export const EVERYWHERE: Box = [-Infinity, -Infinity, Infinity, Infinity]

export const touch = (a: Box, b: Box): boolean => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]

/** The box to divide into sectors. It is rounded outwards, so that few changes to the walls move it. */
export function boundsOf({ boxes: [x, y, width, height] }: Walls): Box {
  const margin = Math.min(width, height) / 8
  let unit = 1
  while (unit < margin && unit < 1e30) unit *= 2
  while (unit > margin && unit > 1e-30) unit /= 2
  const low = [x - width, y - height].map((at) => Math.floor((at - margin) / unit) * unit)
  return [...low, ...[x + width, y + height].map((at) => Math.ceil((at + margin) / unit) * unit)]
}

/**
 * A k-d tree that halves a level until each sector has few corners. The sectors follow from the walls alone, whatever
 * the order in which those were added.
 */
export class Sectors {
  root: Split | Sector
  readonly #segment = new Segment()

  constructor(private walls: Walls) {
    const box = boundsOf(walls)
    this.root = this.#subdivide(box, MAX_UNDIVIDED_CORNERS)
  }

  get isDivided(): boolean {
    return !(this.root instanceof Sector)
  }

  at(point: { readonly x: number; readonly y: number }): Sector {
    let part = this.root
    while (!(part instanceof Sector)) part = (part.isVertical ? point.x : point.y) < part.at ? part.low : part.high
    return part
  }

  touching(box: Box, part = this.root, found: Sector[] = []): Sector[] {
    if (!touch(part.box, box)) return found
    if (!(part instanceof Sector)) return this.touching(box, part.high, this.touching(box, part.low, found))
    found.push(part)
    return found
  }

  /** Replaces the sectors that the changed boxes touch. Gives those that went and those that came. */
  update(walls: Walls, changes: readonly Box[]): { gone: Sector[]; fresh: Sector[] } {
    this.walls = walls
    const gone: Sector[] = []
    const fresh = new Set<Sector>()
    const renew = (old: Split | Sector, most: number): Split | Sector => {
      if (!changes.some((box) => touch(box, old.box))) return old
      let part = old
      if (!(old instanceof Sector)) {
        const low = renew(old.low, MAX_SECTOR_CORNERS)
        const high = renew(old.high, MAX_SECTOR_CORNERS)
        part = splitOf(old.box, old.isVertical, old.at, low, high)
        if (part.cornerCount > most) return part
      }
      for (const sector of this.touching(part.box, part)) if (!fresh.delete(sector)) gone.push(sector)
      part = this.#subdivide(part.box, most)
      for (const sector of this.touching(part.box, part)) fresh.add(sector)
      return part
    }
    this.root = renew(this.root, MAX_UNDIVIDED_CORNERS)
    return { gone, fresh: [...fresh] }
  }

  #cornersIn([left, bottom, right, top]: Box): Waypoint[] {
    const { walls } = this
    const segment = this.#segment
    const found: Waypoint[] = []
    for (const wall of walls.found.slice(0, walls.within(segment.set(left, bottom, right, top)))) {
      const { corners, faces, box } = walls.outlines[wall]
      // Only the walls that overlap this one can hide its corners, so one search serves them all.
      const overlapping = walls.within(segment.set(box[0], box[1], box[2], box[3]))
      for (let i = 0, b = 0, a = faces.length - 3; i < corners.length; i += 2, a = b, b += 3) {
        const x = corners[i]
        const y = corners[i + 1]
        if (x < left || x >= right || y < bottom || y >= top) continue
        segment.x = segment.toX = x
        segment.y = segment.toY = y
        let other = 0
        while (other < overlapping && !walls.clip(segment, walls.found[other])) other++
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

  /** Divides a box into sectors, unless it has no more than `most` corners. */
  #subdivide(box: Box, most: number): Split | Sector {
    const corners = this.#cornersIn(box)
    // Each split goes through all corners, so it sorts these flat arrays and not the objects.
    const places = new Float64Array(corners.length * 2)
    const order = new Int32Array(corners.length)
    for (let i = 0; i < corners.length; i++) {
      places[i * 2] = corners[i].x
      places[i * 2 + 1] = corners[i].y
      order[i] = i
    }
    const divide = (first: number, end: number, part: Box, limit: number): Split | Sector => {
      const axis = part[2] - part[0] >= part[3] - part[1] ? 0 : 1
      const length = part[axis + 2] - part[axis]
      if (end - first <= limit || !(length > this.walls.skin * 1024)) return sectorOf(part, corners, order, first, end)
      // The split is a little off the middle, where a regular level is likely to have a wall's face.
      const at = part[axis] + length * 0.4987
      let middle = first
      for (let i = first; i < end; i++) {
        const corner = order[i]
        order[i] = order[middle]
        order[middle] = corner
        middle += +(places[corner * 2 + axis] < at)
      }
      const low = divide(first, middle, part.with(axis + 2, at), MAX_SECTOR_CORNERS)
      return splitOf(part, axis === 0, at, low, divide(middle, end, part.with(axis, at), MAX_SECTOR_CORNERS))
    }
    return divide(0, corners.length, box, most)
  }
}

function sectorOf(box: Box, corners: readonly Waypoint[], order: Int32Array, first: number, end: number): Sector {
  const own: Waypoint[] = []
  for (let i = first; i < end; i++) own.push(corners[order[i]])
  const sectors = [new Sector(box, own)]
  for (const corner of own) corner.sectors = sectors
  return sectors[0]
}

function splitOf(box: Box, isVertical: boolean, at: number, low: Split | Sector, high: Split | Sector): Split {
  return { box, cornerCount: low.cornerCount + high.cornerCount, isVertical, at, low, high }
}
