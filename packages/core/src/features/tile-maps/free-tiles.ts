import { FLAGS_SHIFT, GID_MASK, type TiledFreeTile, type TiledTileLayer } from '../../formats.js'
import { placeOf } from './editable-layer.js'
import type { MapLayer } from './loaded-map.js'

/** Is given a tile and its top left corner, which is not the tile's own if it stands in for another. */
type VisitTile = (tile: TiledFreeTile, x: number, y: number) => void

/**
 * What a layer with `freeTiles` shows after edits. A cell of its own that was set shows that tile alone. A changed cell of
 * the IntGrid that its rules read loses the tiles that they gave it, and gets those that its new value most often has.
 */
export class FreeTiles {
  readonly #tiles: readonly TiledFreeTile[]
  readonly #source: MapLayer | undefined
  readonly #columns: number
  /** By value of the IntGrid: the tiles of a typical cell. */
  #typical: Map<number, readonly TiledFreeTile[]> | undefined

  constructor(
    readonly layer: MapLayer,
    layers: readonly MapLayer[],
  ) {
    const { freeTiles = [], ruleSource } = layer.data as TiledTileLayer
    this.#tiles = freeTiles
    this.#columns = layer.grid.map.width
    this.#source = layers.find(
      ({ data, grid }) => data.type === 'tile' && data.name === ruleSource && grid.cellWidth === layer.grid.cellWidth,
    )
  }

  /** Goes up with every edit that may change what shows. */
  get version(): number {
    return this.layer.version + (this.#source?.version ?? 0)
  }

  /** Visits, back to front, the tiles whose top left corners are in a box of the layer's pixels. */
  forEachIn(minX: number, minY: number, maxX: number, maxY: number, visit: VisitTile): void {
    const { layer } = this
    const columns = this.#columns
    const side = layer.grid.cellWidth
    const newTiles = this.#editsOf(layer === this.#source ? undefined : layer)
    const newValues = this.#editsOf(this.#source)
    const isInside = (x: number, y: number): boolean => x >= minX && x <= maxX && y >= minY && y <= maxY
    for (const tile of this.#tiles) {
      if (isInside(tile.x, tile.y) && !newTiles.has(tile.cell) && !newValues.has(tile.ruleCell))
        visit(tile, tile.x, tile.y)
    }
    for (const [cell, value] of newValues) {
      if (newTiles.has(cell)) continue
      this.#typical ??= this.#findTypical()
      for (const tile of this.#typical.get(value & GID_MASK) ?? []) {
        const x = tile.x + ((cell % columns) - (tile.ruleCell % columns)) * side
        const y = tile.y + (Math.floor(cell / columns) - Math.floor(tile.ruleCell / columns)) * side
        if (isInside(x, y)) visit(tile, x, y)
      }
    }
    for (const [cell, stored] of newTiles) {
      const x = (cell % columns) * side
      const y = Math.floor(cell / columns) * side
      if (stored === 0 || !isInside(x, y)) continue
      visit({ x, y, gid: stored & GID_MASK, flags: stored >>> FLAGS_SHIFT, opacity: 1, cell, ruleCell: cell }, x, y)
    }
  }

  /** By cell, in order, so that the picture does not depend on the order of the edits. */
  #editsOf(layer: MapLayer | undefined): Map<number, number> {
    const edits = [...(layer?.edits ?? [])].toSorted(([a], [b]) => a - b)
    return new Map(
      edits.map(([key, stored]) => {
        const { x, y } = placeOf(key)
        return [y * this.#columns + x, stored]
      }),
    )
  }

  #findTypical(): Map<number, readonly TiledFreeTile[]> {
    const columns = this.#columns
    const side = this.layer.grid.cellWidth
    const byCell = new Map<number, TiledFreeTile[]>()
    for (const tile of this.#tiles) {
      if (!byCell.has(tile.ruleCell)) byCell.set(tile.ruleCell, [])
      byCell.get(tile.ruleCell)!.push(tile)
    }
    // Rules pick among variants at random, so whether a value has tiles at all is decided before which ones.
    const tallies = new Map<number, { bare: number; covered: number; most: number; tiles: readonly TiledFreeTile[] }>()
    const counts = new Map<string, number>()
    const [{ cells }] = (this.#source!.data as TiledTileLayer).chunks
    cells.forEach((value, cell) => {
      const tally = tallies.get(value) ?? { bare: 0, covered: 0, most: 0, tiles: [] }
      tallies.set(value, tally)
      const tiles = byCell.get(cell)
      if (!tiles) {
        tally.bare++
        return
      }
      const left = (cell % columns) * side
      const top = Math.floor(cell / columns) * side
      const look = [value, ...tiles.map(({ gid, flags, x, y }) => [gid, flags, x - left, y - top])].join()
      const count = (counts.get(look) ?? 0) + 1
      counts.set(look, count)
      tally.covered++
      if (count <= tally.most) return
      tally.most = count
      tally.tiles = tiles
    })
    // In its own layer, a filled cell must show, also where few cells with its value do.
    const isCovered = (value: number, { bare, covered }: { bare: number; covered: number }): boolean =>
      this.layer === this.#source && value > 0 ? true : covered > bare
    return new Map(Array.from(tallies, ([value, tally]) => [value, isCovered(value, tally) ? tally.tiles : []]))
  }
}
