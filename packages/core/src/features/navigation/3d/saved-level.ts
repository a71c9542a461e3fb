import { byAge, MATRIX_SIZE, type Entity } from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import type { Edits, Level } from './level.js'
import { areEqual, Obstacle } from './obstacle.js'

/** The places in an obstacle's row of numbers. The order is a file format. */
const ENTITY = 0
const FLAGS = 1
const LAYER = 2
const SHAPE = 3
const MATRIX = 4
const ROW_SIZE = MATRIX + MATRIX_SIZE
/** Bits of `FLAGS`. */
const STATIC = 1
const CONVEX = 2
const COMING = 4
const GONE = 8
/** In place of a shape's number: the triangles are those that the entity's collider has. */
const OWN_SHAPE = -1
/** A shape with no more coordinates than this, such as the one that all boxes share, is always saved. */
const SMALL_SHAPE = 24

/** The obstacles of a level, and the edits that it awaits. It has the triangles only of those whose collider has gone. */
export interface SavedLevel {
  readonly rows: Float64Array
  readonly layers: string[]
  readonly shapes: Triangles[]
}

export function saveLevel({ obstacles, coming }: Level, present: ReadonlyMap<Entity, Obstacle>): SavedLevel {
  const rows = new Float64Array((obstacles.size + coming.size) * ROW_SIZE)
  const layers: string[] = []
  const shapes: Triangles[] = []
  let at = -ROW_SIZE
  for (const edits of [obstacles, coming]) {
    for (const entity of [...edits.keys()].sort(byAge)) {
      const obstacle = edits.get(entity)
      at += ROW_SIZE
      rows[at + ENTITY] = entity
      rows[at + FLAGS] = (edits === coming ? COMING : 0) | (obstacle ? 0 : GONE)
      if (!obstacle) continue
      const { triangles } = obstacle
      const own = present.get(entity)?.triangles
      const isOwn = own && triangles.positions.length > SMALL_SHAPE && areEqual(own, triangles)
      rows[at + FLAGS] |= (obstacle.isStatic ? STATIC : 0) | (obstacle.isConvex ? CONVEX : 0)
      rows[at + LAYER] = placeIn(layers, obstacle.layer, Object.is)
      rows[at + SHAPE] = isOwn ? OWN_SHAPE : placeIn(shapes, triangles, areEqual)
      rows.set(obstacle.matrix, at + MATRIX)
    }
  }
  return { rows, layers, shapes: shapes.map(({ positions, indices }) => ({ positions, indices })) }
}

/** An obstacle whose model the game no longer has is left out. */
export function readLevel(
  { rows, layers, shapes }: SavedLevel,
  present: ReadonlyMap<Entity, Obstacle>,
): { obstacles: Map<Entity, Obstacle>; coming: Edits } {
  const obstacles = new Map<Entity, Obstacle>()
  const coming = new Map<Entity, Obstacle | undefined>()
  for (let at = 0; at < rows.length; at += ROW_SIZE) {
    const entity = rows[at + ENTITY]
    const flags = rows[at + FLAGS]
    const triangles = rows[at + SHAPE] === OWN_SHAPE ? present.get(entity)?.triangles : shapes[rows[at + SHAPE]]
    if (flags & GONE) coming.set(entity, undefined)
    if (flags & GONE || !triangles) continue
    const surface = { triangles, matrix: rows.slice(at + MATRIX, at + ROW_SIZE), isConvex: (flags & CONVEX) !== 0 }
    const edits = flags & COMING ? coming : obstacles
    edits.set(entity, new Obstacle(entity, layers[rows[at + LAYER]], (flags & STATIC) !== 0, surface))
  }
  return { obstacles, coming }
}

/** Adds an item to a list unless that has its equal, and gives its place. */
function placeIn<Item>(list: Item[], item: Item, isSame: (a: Item, b: Item) => boolean): number {
  const at = list.findIndex((other) => isSame(other, item))
  return at >= 0 ? at : list.push(item) - 1
}
