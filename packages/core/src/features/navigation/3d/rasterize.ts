import {
  addHeightfieldSpan,
  BuildContext,
  createHeightfield,
  NULL_AREA,
  rasterizeTriangles,
  WALKABLE_AREA,
  type Heightfield,
} from 'navcat'
import { TILE_CELLS, type Grid } from './grid.js'
import { RUN_LENGTH, type Obstacle } from './obstacle.js'

/** The most cell heights that the library counts. */
const MAX_SPAN = 8191
/** In cells. What reaches less far into a cell is not in it, so that rounding does not thicken a wall or a floor. */
const SLACK = 1e-3
/** How many steps `rasterize` takes at most. */
export const RASTER_STEPS = 4

/** The triangles of an obstacle that reach into a tile, as indices of vertices. */
interface Piece {
  readonly obstacle: Obstacle
  readonly floors: number[]
  readonly walls: number[]
}

/** Turns the obstacles of a tile and its border into voxels, in a few steps. Gives `undefined` if there is no floor. */
export function* rasterize(
  grid: Grid,
  x: number,
  z: number,
  obstacles: readonly Obstacle[],
): Generator<void, Heightfield | undefined> {
  const { cell, cellHeight, border } = grid
  const side = TILE_CELLS + border * 2
  const [left, back] = [(x * TILE_CELLS - border) * cell, (z * TILE_CELLS - border) * cell]
  const area = [left, back, left + side * cell, back + side * cell]
  const pieces = obstacles.map((obstacle) => pieceOf(obstacle, area, grid.floorNormal))
  const lowest = pieces.reduce((least, piece) => Math.min(least, lowestFloor(piece)), Infinity)
  if (lowest === Infinity) return undefined

  const bottom = (Math.floor(lowest / cellHeight) - 2 + SLACK) * cellHeight
  const top = bottom + MAX_SPAN * cellHeight
  const create = (): Heightfield =>
    createHeightfield(side, side, [left, bottom, back, area[2], top, area[3]], cell, cellHeight)
  const field = create()
  const scratch = create()
  const total = pieces.reduce((sum, { floors, walls }) => sum + floors.length + walls.length, 0)
  let done = 0
  let steps = 1
  for (const { obstacle, floors, walls } of pieces) {
    if (obstacle.fillsBounds) addBox(field, obstacle)
    else {
      // Where spans merge, one that is added later stays walkable even under a higher one, so floors go first.
      for (const indices of [floors, walls]) {
        const areas = new Uint8Array(indices.length / 3).fill(indices === floors ? WALKABLE_AREA : NULL_AREA)
        rasterizeTriangles(BuildContext.create(), scratch, obstacle.placed.positions, indices, areas, grid.climb)
      }
      moveSpans(scratch, field, obstacle.isConvex, grid.climb)
    }
    done += floors.length + walls.length
    if (steps >= RASTER_STEPS || done * RASTER_STEPS < total * steps) continue
    steps++
    yield
  }
  return field
}

/** Sorts the triangles by their slope. The library would do that with `Math.cos`, which differs between engines. */
function pieceOf(obstacle: Obstacle, area: readonly number[], floorNormal: number): Piece {
  const { positions: p, runBounds } = obstacle.placed
  const { indices } = obstacle.triangles
  const piece: Piece = { obstacle, floors: [], walls: [] }
  for (let run = 0; run < runBounds.length; run += 4) {
    if (runBounds[run] > area[2] || runBounds[run + 2] < area[0]) continue
    if (runBounds[run + 1] > area[3] || runBounds[run + 3] < area[1]) continue
    const first = (run / 4) * RUN_LENGTH * 3
    for (let i = first; i < Math.min(indices.length, first + RUN_LENGTH * 3); i += 3) {
      const a = indices[i] * 3
      const b = indices[i + 1] * 3
      const c = indices[i + 2] * 3
      if (Math.min(p[a], p[b], p[c]) > area[2] || Math.max(p[a], p[b], p[c]) < area[0]) continue
      if (Math.min(p[a + 2], p[b + 2], p[c + 2]) > area[3] || Math.max(p[a + 2], p[b + 2], p[c + 2]) < area[1]) continue
      const x = (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1])
      const y = (p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2])
      const z = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a])
      // Both sides of a triangle collide, so its winding does not matter.
      const list = Math.abs(y) > floorNormal * Math.sqrt(x * x + y * y + z * z) ? piece.floors : piece.walls
      list.push(indices[i], indices[i + 1], indices[i + 2])
    }
  }
  return piece
}

function lowestFloor({ obstacle, floors }: Piece): number {
  if (obstacle.fillsBounds) return obstacle.bounds[4]
  const { positions } = obstacle.placed
  return floors.reduce((least, vertex) => Math.min(least, positions[vertex * 3 + 1]), Infinity)
}

/** The quick way for an upright box, of which most levels are made. */
function addBox(field: Heightfield, { bounds }: Obstacle): void {
  const { cellSize, cellHeight, width, bounds: origin } = field
  const first = (axis: number): number => Math.max(0, Math.floor((bounds[axis] - origin[axis]) / cellSize + SLACK))
  const end = (axis: number): number => Math.ceil((bounds[axis + 3] - origin[axis]) / cellSize - SLACK)
  // However thin the box is, it takes a cell.
  const endOf = (axis: number): number =>
    end(axis) < 0 ? 0 : Math.min(width, Math.max(end(axis), bounds[axis] < origin[axis] ? 0 : first(axis) + 1))
  const min = Math.max(0, Math.floor((bounds[1] - origin[1]) / cellHeight + SLACK * 2))
  const max = Math.min(MAX_SPAN, Math.max(min + 1, Math.ceil((bounds[4] - origin[1]) / cellHeight)))
  if (min >= max) return
  const [firstX, endX, endZ] = [first(0), endOf(0), endOf(2)]
  for (let z = first(2); z < endZ; z++) {
    for (let x = firstX; x < endX; x++) addSpan(field, x, z, min, max, WALKABLE_AREA, 1)
  }
}

/** Empties `from` into `to`. With `isSolid`, each column is filled from its lowest span to its highest. */
function moveSpans(from: Heightfield, to: Heightfield, isSolid: boolean, climb: number): void {
  const { spans, width } = from
  for (let column = 0; column < spans.length; column++) {
    const first = spans[column]
    spans[column] = null
    for (let span = first; span; span = span.next) {
      if (isSolid && span.next) continue
      addSpan(
        to,
        column % width,
        Math.floor(column / width),
        isSolid ? first!.min : span.min,
        span.max,
        span.area,
        climb,
      )
    }
  }
}

/** Adds a span. One that ends well below the top of another has no say in whether that is a floor. */
function addSpan(
  field: Heightfield,
  x: number,
  z: number,
  min: number,
  max: number,
  area: number,
  climb: number,
): void {
  let isCovered = false
  for (let span = field.spans[x + z * field.width]; span && span.min <= max; span = span.next) {
    isCovered ||= span.max > max + climb
  }
  addHeightfieldSpan(field, x, z, min, max, isCovered ? NULL_AREA : area, climb)
}
