import { messageOf } from '../../engine.js'
import { FLAGS_SHIFT, GID_MASK, type TiledObject } from '../../formats.js'
import { convexParts } from '../collision/index.js'
import { placeOf, type EditableLayer } from './editable-layer.js'
import { findTile, placeInCell, placeObject } from './grid-tiles.js'
import type { TileGrid } from './grid.js'
import { CHUNK_SIDE } from './loaded-map.js'
import { mergeRects } from './merge-rects.js'
import { cornersOf, moved, place, solidOf, solidsOf, type Solid } from './solids.js'
import type { LayerCollision } from './tile-map.js'
import { isOneWay, tileSolids } from './tile-solids.js'

const NOTHING: readonly Solid[] = []

/** Works out what collides in one layer: a chunk of its cells at a time, or all of its objects. */
export class LayerSolids {
  /** The solids of each stored cell value, measured from the top left of the cell's box. */
  readonly #ofCell = new Map<number, readonly Solid[]>()
  readonly #wholeCell: readonly Solid[]
  readonly #wholeOneWayCell: readonly Solid[]

  constructor(
    private readonly grid: TileGrid,
    readonly layer: EditableLayer,
    readonly rule: LayerCollision,
    /** Is told of each shape that has to be left out. */
    private readonly refuse: (problem: string) => void,
  ) {
    const outline = grid.outline(0, 0).map(({ x, y }) => ({ x: x - grid.left(0, 0), y: y - grid.top(0, 0) }))
    this.#wholeCell = solidOf(outline, false)
    this.#wholeOneWayCell = solidOf(outline, true)
  }

  /** The keys that `solidsIn` takes. An object layer is one chunk. */
  chunks(): number[] {
    return this.layer.data.type === 'object' ? [0] : this.layer.usedChunks()
  }

  /** In the map's pixels, without the layer's offset. */
  solidsIn(chunk: number): Solid[] {
    const { data } = this.layer
    if (data.type !== 'object') return this.#solidsOfCells(chunk)
    return data.objects.flatMap((object) => this.#usable(this.#solidsOfObject(object), `object ${object.id}`))
  }

  /** Whether two cells differ in how they collide. */
  differ(cell: number, other: number): boolean {
    return this.#solidsOfCell(cell) !== this.#solidsOfCell(other)
  }

  #solidsOfCells(chunk: number): Solid[] {
    const { x: chunkX, y: chunkY } = placeOf(chunk)
    const { grid, layer } = this
    const solids: Solid[] = []
    // Whole isometric cells are merged as squares in cell coordinates, and projected afterwards.
    const diamonds: Solid[] = []
    const isIsometric = grid.map.orientation === 'isometric'
    for (let y = chunkY * CHUNK_SIDE; y < (chunkY + 1) * CHUNK_SIDE; y++) {
      for (let x = chunkX * CHUNK_SIDE; x < (chunkX + 1) * CHUNK_SIDE; x++) {
        const cell = layer.cellAt(x, y)
        if (cell === 0) continue
        const own = this.#solidsOfCell(cell)
        if (isIsometric && own === this.#wholeCell) {
          diamonds.push({ shape: 'rect', oneWay: false, minX: x, minY: y, maxX: x + 1, maxY: y + 1 })
        } else {
          for (const solid of own) solids.push(moved(solid, grid.left(x, y), grid.top(x, y)))
        }
      }
    }
    const side = grid.map.tileHeight
    for (const box of mergeRects(diamonds)) {
      const outline = cornersOf(box).map(({ x, y }) => grid.objectToPixel(x * side, y * side))
      solids.push(...solidOf(outline, false))
    }
    return mergeRects(solids)
  }

  #solidsOfCell(cell: number): readonly Solid[] {
    let solids = this.#ofCell.get(cell)
    if (solids) return solids
    const { grid, rule } = this
    const tile = cell & GID_MASK ? findTile(grid.map, cell & GID_MASK) : undefined
    const oneWay = isOneWay(tile?.data?.properties, rule.oneWay ?? false)
    const own =
      tile && rule.shapes !== 'cells' ? tileSolids(tile, placeInCell(grid, tile, cell >>> FLAGS_SHIFT), oneWay) : []
    if (own.length > 0) solids = this.#usable(own, `tile ${tile!.id} of the tileset "${tile!.tileset.name}"`)
    else if (!tile || rule.shapes === 'tiles') solids = NOTHING
    else solids = oneWay ? this.#wholeOneWayCell : this.#wholeCell
    this.#ofCell.set(cell, solids)
    return solids
  }

  #solidsOfObject(object: TiledObject): Solid[] {
    const { grid, rule } = this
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
