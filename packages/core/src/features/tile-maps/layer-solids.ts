import { messageOf } from '../../engine.js'
import { FLAGS_SHIFT, GID_MASK, type TiledObject } from '../../formats.js'
import { convexParts } from '../collision/index.js'
import { ruleFor, type LayerRules } from './collision-rules.js'
import { placeOf, type EditableLayer } from './editable-layer.js'
import { findTile, placeInCell, placeObject, type GridTile } from './grid-tiles.js'
import { CHUNK_SIDE } from './loaded-map.js'
import { mergeRects } from './merge-rects.js'
import { cornersOf, moved, place, solidOf, solidsOf, type Solid } from './solids.js'
import type { LayerCollision } from './tile-map.js'
import { isOneWay, tileSolids } from './tile-solids.js'

const NOTHING: readonly Solid[] = []

/** Solids by the `layer` of their colliders. */
export type SolidsByLayer = Map<string, Solid[]>

/** How one stored cell value collides. Its solids are measured from the top left of the cell's box. */
interface CellSolids {
  readonly collisionLayer: string
  readonly solids: readonly Solid[]
}

function listOf(byLayer: SolidsByLayer, collisionLayer: string): Solid[] {
  if (!byLayer.has(collisionLayer)) byLayer.set(collisionLayer, [])
  return byLayer.get(collisionLayer)!
}

/** Works out what collides in one layer: a chunk of its cells at a time, or all of its objects. */
export class LayerSolids {
  readonly #ofCell = new Map<number, CellSolids>()
  readonly #wholeCell: readonly Solid[]
  readonly #wholeOneWayCell: readonly Solid[]

  constructor(
    readonly layer: EditableLayer,
    private readonly rules: LayerRules,
    /** Is told of each shape that has to be left out. */
    private readonly refuse: (problem: string) => void,
  ) {
    const { grid } = layer
    const outline = grid.outline(0, 0).map(({ x, y }) => ({ x: x - grid.left(0, 0), y: y - grid.top(0, 0) }))
    this.#wholeCell = solidOf(outline, false)
    this.#wholeOneWayCell = solidOf(outline, true)
  }

  /** The keys that `solidsIn` takes. An object layer is one chunk. */
  chunks(): number[] {
    return this.layer.data.type === 'object' ? [0] : this.layer.usedChunks()
  }

  /** In the map's pixels, without the layer's offset. */
  solidsIn(chunk: number): SolidsByLayer {
    const { data } = this.layer
    if (data.type !== 'object') return this.#solidsOfCells(chunk)
    const byLayer: SolidsByLayer = new Map()
    for (const object of data.objects) {
      const rule = ruleFor(this.rules, object)
      if (!rule) continue
      const solids = listOf(byLayer, rule.layer ?? 'default')
      for (const solid of this.#usable(this.#solidsOfObject(object, rule), `object ${object.id}`)) solids.push(solid)
    }
    return byLayer
  }

  /** Whether two cells differ in how they collide. */
  differ(cell: number, other: number): boolean {
    const a = this.#solidsOfCell(cell)
    const b = this.#solidsOfCell(other)
    return a.solids !== b.solids || a.collisionLayer !== b.collisionLayer
  }

  #solidsOfCells(chunk: number): SolidsByLayer {
    const { x: chunkX, y: chunkY } = placeOf(chunk)
    const { layer } = this
    const { grid } = layer
    const byLayer: SolidsByLayer = new Map()
    // Whole isometric cells are merged as squares in cell coordinates, and projected afterwards.
    const diamonds: SolidsByLayer = new Map()
    const isIsometric = grid.map.orientation === 'isometric'
    for (let y = chunkY * CHUNK_SIDE; y < (chunkY + 1) * CHUNK_SIDE; y++) {
      for (let x = chunkX * CHUNK_SIDE; x < (chunkX + 1) * CHUNK_SIDE; x++) {
        const cell = layer.cellAt(x, y)
        if (cell === 0) continue
        const { collisionLayer, solids: own } = this.#solidsOfCell(cell)
        const solids = listOf(byLayer, collisionLayer)
        if (isIsometric && own === this.#wholeCell) {
          listOf(diamonds, collisionLayer).push({
            shape: 'rect',
            oneWay: false,
            minX: x,
            minY: y,
            maxX: x + 1,
            maxY: y + 1,
          })
        } else {
          for (const solid of own) solids.push(moved(solid, grid.left(x, y), grid.top(x, y)))
        }
      }
    }
    const side = grid.map.tileHeight
    for (const [collisionLayer, solids] of byLayer) {
      for (const box of mergeRects(diamonds.get(collisionLayer) ?? [])) {
        const outline = cornersOf(box).map(({ x, y }) => grid.objectToPixel(x * side, y * side))
        solids.push(...solidOf(outline, false))
      }
      byLayer.set(collisionLayer, mergeRects(solids))
    }
    return byLayer
  }

  #solidsOfCell(cell: number): CellSolids {
    const known = this.#ofCell.get(cell)
    if (known) return known
    const gid = cell & GID_MASK
    const tile = gid ? findTile(this.layer.grid.map, gid) : undefined
    const rule = tile && ruleFor(this.rules, { ...tile.data, gid })
    const solids = rule ? this.#solidsOfTile(tile, cell >>> FLAGS_SHIFT, rule) : NOTHING
    const found = { collisionLayer: solids === NOTHING ? '' : (rule?.layer ?? 'default'), solids }
    this.#ofCell.set(cell, found)
    return found
  }

  #solidsOfTile(tile: GridTile, flags: number, rule: LayerCollision): readonly Solid[] {
    const oneWay = isOneWay(tile.data?.properties, rule.oneWay ?? false)
    const own = rule.shapes === 'cells' ? [] : tileSolids(tile, placeInCell(this.layer.grid, tile, flags), oneWay)
    if (own.length > 0) return this.#usable(own, `tile ${tile.id} of the tileset "${tile.tileset.name}"`)
    if (rule.shapes === 'tiles') return NOTHING
    return oneWay ? this.#wholeOneWayCell : this.#wholeCell
  }

  #solidsOfObject(object: TiledObject, rule: LayerCollision): Solid[] {
    const { grid } = this.layer
    const oneWay = isOneWay(object.properties, rule.oneWay ?? false)
    if (object.shape !== 'tile') return solidsOf(object, (x, y) => grid.objectToPixel(x, y), oneWay)
    const tile = findTile(grid.map, object.gid)
    if (!tile) return []
    const placement = placeObject(grid, tile, object)
    const own = rule.shapes === 'cells' ? [] : tileSolids(tile, placement, oneWay)
    if (own.length > 0 || rule.shapes === 'tiles') return own
    const picture = cornersOf({ minX: 0, minY: 0, maxX: tile.width, maxY: tile.height })
    const outline = picture.map((corner) => place(placement, corner))
    return solidOf(outline, oneWay)
  }

  /**
   * Leaves out invalid polygons. Each is reported once, by its place in the file, and not by every collider made from
   * it.
   */
  #usable(solids: readonly Solid[], owner: string): Solid[] {
    return solids.filter(({ corners }) => {
      try {
        if (corners) convexParts(corners)
        return true
      } catch (thrown) {
        this.refuse(`a shape of ${owner} ${messageOf(thrown).split('. ')[0]}. Redraw it in Tiled.`)
        return false
      }
    })
  }
}
