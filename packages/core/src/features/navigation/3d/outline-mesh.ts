import type { Vec3 } from '../../../engine.js'
import { lengthOfCrossing, placeOnCrossing } from './crossing.js'
import type { NavMesh } from './nav-mesh.js'
import type { Tile } from './polygon.js'
import { edgesOf } from './portals.js'

/** How many lines a link is drawn with. */
const LINK_LINES = 16

const edgeCache = new WeakMap<Tile, ReturnType<typeof edgesOf>>()

/** Draws the edges of the tiles that are built, and the way over each link. */
export function outlineMesh(mesh: NavMesh, draw: (from: Vec3, to: Vec3, isBorder: boolean) => void): void {
  const { tileSize } = mesh.grid
  for (const tile of mesh.tiles) {
    if (!edgeCache.has(tile)) edgeCache.set(tile, edgesOf(tile))
    for (const { polygon, at, start, end } of edgeCache.get(tile)!) {
      // The portals between tiles are made only when a search needs them.
      const isSeam = (start.x === end.x && start.x % tileSize === 0) || (start.z === end.z && start.z % tileSize === 0)
      const portal = polygon.portals.find(({ a, edgeA, edgeB }) => (a === polygon ? edgeA : edgeB) === at)
      if (isSeam || portal?.b !== polygon) draw(start, end, !portal && !isSeam)
    }
  }
  for (const { link, portals } of mesh.linkPolygons) {
    const crossing = {
      agent: 0,
      link: 0,
      isLadder: link!.isLadder,
      from: portals[0].middle,
      to: portals[1].middle,
      covered: 0,
    }
    let last = crossing.from
    for (let n = 1; n <= LINK_LINES; n++) {
      crossing.covered = (lengthOfCrossing(crossing) * n) / LINK_LINES
      const point = placeOnCrossing(crossing, { x: 0, y: 0, z: 0 })
      draw(last, point, true)
      last = point
    }
  }
}
