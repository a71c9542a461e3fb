import type { Vec3 } from '../../../engine.js'
import { TILE_CELLS, type Grid } from './grid.js'
import { Polygon, Portal, Tile } from './polygon.js'

/** An edge of a polygon. `at` is the offset of its start among the corners. */
interface Edge {
  readonly polygon: Polygon
  readonly at: number
  readonly start: Vec3
  readonly end: Vec3
}

export function edgesOf({ polygons }: Tile): Edge[] {
  return polygons.flatMap((polygon) => {
    const { corners } = polygon
    const corner = (at: number): Vec3 => ({ x: corners[at], y: corners[at + 1], z: corners[at + 2] })
    return Array.from({ length: corners.length / 3 }, (_, n) => {
      return { polygon, at: n * 3, start: corner(n * 3), end: corner((n * 3 + 3) % corners.length) }
    })
  })
}

export function addPortal(portal: Portal): void {
  portal.a.portals.push(portal)
  portal.b.portals.push(portal)
}

/** Joins the polygons of a tile that share an edge. */
export function joinWithin(tile: Tile): void {
  const seen = new Map<string, Edge>()
  const keyOf = (a: Vec3, b: Vec3): string => `${a.x} ${a.y} ${a.z} ${b.x} ${b.y} ${b.z}`
  for (const edge of edgesOf(tile)) {
    const twin = seen.get(keyOf(edge.end, edge.start))
    if (twin) addPortal(new Portal(edge.polygon, twin.polygon, edge.start, edge.end, edge.at, twin.at))
    else seen.set(keyOf(edge.start, edge.end), edge)
  }
}

/** A copy of a tile that is joined only within itself. */
export function copyOf(original: Tile): Tile {
  const tile = new Tile(original.x, original.z, original)
  const { polygons } = tile
  for (const { corners, surface } of original.polygons) polygons.push(new Polygon(tile, corners, surface))
  for (const polygon of original.polygons) {
    for (const { a, b, left, right, edgeA, edgeB } of polygon.portals) {
      if (a === polygon) addPortal(new Portal(polygons[a.order], polygons[b.order], left, right, edgeA, edgeB))
    }
  }
  return tile
}

/** Joins a tile to the next one along an axis, wherever their edges overlap at about one height. */
export function joinTiles(grid: Grid, first: Tile, second: Tile, axis: 'x' | 'z'): void {
  const along = axis === 'x' ? 'z' : 'x'
  const seam = second[axis] * TILE_CELLS * grid.cell
  const isOnSeam = ({ start, end }: Edge): boolean => start[axis] === seam && end[axis] === seam
  const others = edgesOf(second).filter(isOnSeam)
  for (const edge of edgesOf(first).filter(isOnSeam)) {
    for (const other of others) {
      const low = Math.max(Math.min(edge.start[along], edge.end[along]), Math.min(other.start[along], other.end[along]))
      const high = Math.min(
        Math.max(edge.start[along], edge.end[along]),
        Math.max(other.start[along], other.end[along]),
      )
      if (high <= low) continue
      const pointAt = ({ polygon }: Edge, place: number): Vec3 => {
        const [x, z] = axis === 'x' ? [seam, place] : [place, seam]
        return { x, y: polygon.heightAt(x, z), z }
      }
      const rise = Math.min(
        ...[low, (low + high) / 2, high].map((at) => Math.abs(pointAt(edge, at).y - pointAt(other, at).y)),
      )
      if (rise > (grid.climbAcross + 2) * grid.cellHeight) continue
      const [left, right] = edge.start[along] < edge.end[along] ? [low, high] : [high, low]
      addPortal(new Portal(edge.polygon, other.polygon, pointAt(edge, left), pointAt(edge, right), edge.at, other.at))
    }
  }
}
