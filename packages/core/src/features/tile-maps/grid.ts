import type { TiledMap, TiledPoint } from '../../formats.js'

/** A rectangle in Tiled's pixels, from its top left corner. */
export interface PixelBox {
  x: number
  y: number
  width: number
  height: number
}

/** A rectangle of cells, both ends included. */
export interface CellRange {
  minX: number
  minY: number
  maxX: number
  maxY: number
}

/** Where the cells of a map are, in Tiled's pixels: Y down, from the map's top left corner, without layer offsets. */
export class TileGrid {
  /** The size of the box around a cell. Tiled rounds it down to even on staggered and hexagonal maps. */
  readonly cellWidth: number
  readonly cellHeight: number
  /** The axis whose every other index is shifted by half a cell, if any. */
  readonly stagger: 'x' | 'y' | undefined
  /** The pixels from one column to the next, and from one row to the next. */
  readonly #stepX: number
  readonly #stepY: number

  constructor(readonly map: TiledMap) {
    const { orientation, tileWidth, tileHeight } = map
    const stagger = orientation === 'staggered' || orientation === 'hexagonal' ? map.staggerAxis : undefined
    const side = orientation === 'hexagonal' ? map.hexSideLength : 0
    const interlocked = (length: number): number => Math.max(1, Math.trunc((length - side) / 2) + side)
    this.stagger = stagger
    this.cellWidth = stagger ? Math.max(2, tileWidth & ~1) : tileWidth
    this.cellHeight = stagger ? Math.max(2, tileHeight & ~1) : tileHeight
    this.#stepX = stagger === 'x' ? interlocked(this.cellWidth) : this.cellWidth
    this.#stepY = stagger === 'y' ? interlocked(this.cellHeight) : this.cellHeight
  }

  /** Whether the column or row with this index on the stagger axis is a shifted one. */
  isShifted(index: number): boolean {
    return (index & 1) === (this.map.staggerIndex === 'odd' ? 1 : 0)
  }

  /** The left of a cell's box. */
  left(x: number, y: number): number {
    if (this.map.orientation === 'isometric') return ((x - y + this.map.height - 1) * this.cellWidth) / 2
    return x * this.#stepX + (this.stagger === 'y' && this.isShifted(y) ? this.cellWidth / 2 : 0)
  }

  /** The top of a cell's box. */
  top(x: number, y: number): number {
    if (this.map.orientation === 'isometric') return ((x + y) * this.cellHeight) / 2
    return y * this.#stepY + (this.stagger === 'x' && this.isShifted(x) ? this.cellHeight / 2 : 0)
  }

  box(x: number, y: number): PixelBox {
    return { x: this.left(x, y), y: this.top(x, y), width: this.cellWidth, height: this.cellHeight }
  }

  center(x: number, y: number): TiledPoint {
    return { x: this.left(x, y) + this.cellWidth / 2, y: this.top(x, y) + this.cellHeight / 2 }
  }

  /** The corners of a cell, clockwise on the screen: a rectangle, a diamond or a hexagon. */
  outline(x: number, y: number): TiledPoint[] {
    const { cellWidth: width, cellHeight: height } = this
    const { orientation } = this.map
    const farX = this.#stepX
    const farY = this.#stepY
    const nearX = width - farX
    const nearY = height - farY
    let corners = [width / 2, 0, width, height / 2, width / 2, height, 0, height / 2]
    if (orientation === 'orthogonal') corners = [0, 0, width, 0, width, height, 0, height]
    else if (this.stagger === 'x' && nearX < farX) {
      corners = [nearX, 0, farX, 0, width, height / 2, farX, height, nearX, height, 0, height / 2]
    } else if (this.stagger === 'y' && nearY < farY) {
      corners = [width / 2, 0, width, nearY, width, farY, width / 2, height, 0, farY, 0, nearY]
    }
    return Array.from({ length: corners.length / 2 }, (_, i) => ({
      x: this.left(x, y) + corners[2 * i],
      y: this.top(x, y) + corners[2 * i + 1],
    }))
  }

  /** The cell whose outline holds a pixel. It may lie outside the map. */
  cellAt(pixelX: number, pixelY: number, out: TiledPoint = { x: 0, y: 0 }): TiledPoint {
    const { cellWidth: width, cellHeight: height } = this
    let x = pixelX / this.#stepX
    let y = pixelY / this.#stepY
    if (this.map.orientation === 'isometric') {
      const across = x - this.map.height / 2
      x = y + across
      y -= across
    } else if (this.stagger === 'y') {
      y = this.#bandAt(pixelY, this.#stepY, height, pixelX / width)
      x -= this.isShifted(y) ? 0.5 : 0
    } else if (this.stagger === 'x') {
      x = this.#bandAt(pixelX, this.#stepX, width, pixelY / height)
      y -= this.isShifted(x) ? 0.5 : 0
    }
    out.x = Math.floor(x) + 0
    out.y = Math.floor(y) + 0
    return out
  }

  /** Where a position of an object is drawn. Only isometric maps keep objects in a space of their own. */
  objectToPixel(x: number, y: number): TiledPoint {
    const { orientation, tileWidth, tileHeight, height } = this.map
    if (orientation !== 'isometric') return { x, y }
    return { x: (((x - y) / tileHeight + height) * tileWidth) / 2, y: (x + y) / 2 }
  }

  /** The box around some cells, such as a layer's `cellBounds`. By default, around the map's width and height. */
  bounds(cells?: Readonly<CellRange>): PixelBox {
    const { pixelSize } = this.map
    if (!cells && pixelSize) return { x: 0, y: 0, width: pixelSize.x, height: pixelSize.y }
    const { minX = 0, minY = 0, maxX = this.map.width - 1, maxY = this.map.height - 1 } = cells ?? {}
    if (maxX < minX || maxY < minY) return { x: 0, y: 0, width: 0, height: 0 }
    const lefts: number[] = []
    const tops: number[] = []
    // The second column and row count too, since on a staggered grid they may be shifted further than the last.
    for (const x of [minX, Math.min(minX + 1, maxX), maxX]) {
      for (const y of [minY, Math.min(minY + 1, maxY), maxY]) {
        lefts.push(this.left(x, y))
        tops.push(this.top(x, y))
      }
    }
    const x = Math.min(...lefts)
    const y = Math.min(...tops)
    return { x, y, width: Math.max(...lefts) + this.cellWidth - x, height: Math.max(...tops) + this.cellHeight - y }
  }

  /**
   * The row, or column, at the pixel `along` on the stagger axis. Neighbouring ones interlock, so the border between them
   * is a zigzag, and depends on `across`: the position on the other axis, in cells.
   */
  #bandAt(along: number, step: number, length: number, across: number): number {
    const band = Math.floor(along / step)
    const inCell = across - (this.isShifted(band) ? 0.5 : 0)
    const fromTip = Math.abs(inCell - Math.floor(inCell) - 0.5) * 2
    return along - band * step < fromTip * (length - step) ? band - 1 : band
  }
}
