// Only the library's steps that make a mesh are used. They need nothing of `Math` that differs between engines.

import {
  buildCompactHeightfield,
  BuildContext,
  buildContours,
  buildDistanceField,
  buildPolyMesh,
  buildPolyMeshDetail,
  buildRegions,
  ContourBuildFlags,
  erodeWalkableArea,
  filterLedgeSpans,
  filterLowHangingWalkableObstacles,
  filterWalkableLowHeightSpans,
  MESH_NULL_IDX,
  type PolyMesh,
  type PolyMeshDetail,
} from 'navcat'
import { TILE_CELLS, type Grid } from './grid.js'
import type { Obstacle } from './obstacle.js'
import { Polygon, Tile } from './polygon.js'
import { RASTER_STEPS, rasterize } from './rasterize.js'
import { joinWithin } from './portals.js'

/** How many steps `buildTile` takes at most. */
export const TILE_STEPS = RASTER_STEPS + 7

/** In cells: the least area that is kept, the area below which regions merge, and how far an outline may stray. */
const MIN_REGION = 4
const MERGED_REGION = 400
const OUTLINE_ERROR = 1.1
const MAX_CORNERS = 6
/** In cells: how far apart the floor's height is sampled, and how far off it may be. */
const SAMPLE_DISTANCE = 4
const HEIGHT_ERROR = 0.5

/** Makes a tile from the obstacles that bear on it, which come oldest first. It pauses after each step. */
export function* buildTile(grid: Grid, x: number, z: number, obstacles: readonly Obstacle[]): Generator<void, Tile> {
  const tile = new Tile(x, z)
  if (obstacles.length === 1 && addOpenGround(grid, tile, obstacles[0])) return tile
  const field = obstacles.length > 0 ? yield* rasterize(grid, x, z, obstacles) : undefined
  if (!field) return tile
  const context = BuildContext.create()
  yield
  filterLowHangingWalkableObstacles(field, grid.climb)
  filterLedgeSpans(field, grid.headroom, grid.climbAcross)
  filterWalkableLowHeightSpans(field, grid.headroom)
  yield
  const floors = buildCompactHeightfield(context, grid.headroom, grid.climb, field)
  yield
  erodeWalkableArea(grid.erosion, floors)
  yield
  buildDistanceField(floors)
  yield
  buildRegions(context, floors, grid.border, MIN_REGION, MERGED_REGION)
  yield
  const contours = buildContours(context, floors, OUTLINE_ERROR, 0, ContourBuildFlags.CONTOUR_TESS_WALL_EDGES)
  const mesh = buildPolyMesh(context, contours, MAX_CORNERS)
  yield
  addPolygons(
    grid,
    tile,
    mesh,
    buildPolyMeshDetail(context, mesh, floors, SAMPLE_DISTANCE * grid.cell, HEIGHT_ERROR * grid.cell),
  )
  joinWithin(tile)
  return tile
}

/** Runs the rest of a build. */
export function finish(build: Generator<void, Tile>): Tile {
  for (;;) {
    const step = build.next()
    if (step.done) return step.value
  }
}

/** Makes a tile one square if a box covers it and its border, so that wide ground costs next to nothing. */
function addOpenGround({ tileSize, border, cell, cellHeight }: Grid, tile: Tile, obstacle: Obstacle): boolean {
  const { bounds } = obstacle
  const [left, back, right, front] = [tile.x, tile.z, tile.x + 1, tile.z + 1].map((n) => n * TILE_CELLS * cell)
  const margin = Math.min(left - bounds[0], back - bounds[2], bounds[3] - right, bounds[5] - front)
  if (margin < Math.min(tileSize, border * cell) || !obstacle.fillsBounds) return false
  const y = Math.ceil(bounds[4] / cellHeight - 1e-3) * cellHeight + 0
  const corners = [left, y, back, left, y, front, right, y, front, right, y, back]
  tile.polygons.push(new Polygon(tile, corners, corners.slice(0, 9)))
  return true
}

function addPolygons({ cell, cellHeight }: Grid, tile: Tile, mesh: PolyMesh, detail: PolyMeshDetail): void {
  const bottom = Math.round(mesh.bounds[1] / cellHeight)
  // The library lifts the detail by a cell, and the voxels start a little above a whole number of cells.
  const lift = mesh.bounds[1] - (bottom - 1) * cellHeight
  for (let n = 0; n < mesh.nPolys; n++) {
    const corners: number[] = []
    for (const vertex of mesh.polys.slice(n * MAX_CORNERS, (n + 1) * MAX_CORNERS)) {
      if (vertex === MESH_NULL_IDX) break
      const [x, y, z] = mesh.vertices.slice(vertex * 3, vertex * 3 + 3)
      corners.push((tile.x * TILE_CELLS + x) * cell, (bottom + y) * cellHeight, (tile.z * TILE_CELLS + z) * cell)
    }
    const [firstVertex, , firstTriangle, triangleCount = 0] = detail.meshes.slice(n * 4, n * 4 + 4)
    const surface: number[] = []
    for (let i = 0; i < triangleCount * 4; i++) {
      if (i % 4 === 3) continue
      const at = (firstVertex + detail.triangles[firstTriangle * 4 + i]) * 3
      const y = Math.round((detail.vertices[at + 1] - lift) / cellHeight) * cellHeight + 0
      surface.push(detail.vertices[at], y, detail.vertices[at + 2])
    }
    const polygon = new Polygon(tile, corners, surface)
    if (polygon.area > 0) tile.polygons.push(polygon)
  }
}
