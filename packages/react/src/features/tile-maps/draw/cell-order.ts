import { Vector2, type Box2 } from 'three'
import type { CellRange, TileGrid } from '#core/features/tile-maps/grid.js'

/**
 * The cells of a grid in the order that Tiled paints them, which in every orientation is row by row down or up the
 * screen. The cell in column i of row j is `first + i * steps[0] + (j & 1) * steps[1] + (j >> 1) * steps[2]`.
 */
export class CellOrder {
  readonly first = new Vector2()
  readonly steps: readonly Vector2[]
  columns = 0
  rows = 0

  constructor(private readonly grid: TileGrid) {
    const { orientation, renderOrder } = grid.map
    const x = renderOrder.startsWith('left') ? -1 : 1
    const y = renderOrder.endsWith('up') ? -1 : 1
    let steps = [1, 0, 0, 1, 0, 2]
    if (orientation === 'orthogonal') steps = [x, 0, 0, y, 0, 2 * y]
    else if (orientation === 'isometric') steps = [1, -1, 1, 0, 1, 1]
    else if (grid.stagger === 'x') steps = [2, 0, 1, 0, 0, 1]
    this.steps = [0, 2, 4].map((at) => new Vector2().fromArray(steps, at))
  }

  /**
   * Sets `first`, `columns` and `rows` to include every cell of a range that touches a box of pixels, and some others.
   */
  cover({ minX, minY, maxX, maxY }: CellRange, box: Box2): void {
    const { grid, first, steps } = this
    if (grid.map.orientation === 'isometric') {
      // A cell's column on the screen is x - y, and its row is x + y.
      const left = Math.max(minX - maxY, Math.floor(((box.min.x - grid.left(0, 0)) * 2) / grid.cellWidth) - 2)
      const right = Math.min(maxX - minY, Math.floor(((box.max.x - grid.left(0, 0)) * 2) / grid.cellWidth))
      const top = Math.max(minX + minY, Math.floor((box.min.y * 2) / grid.cellHeight) - 2)
      const bottom = Math.min(maxX + maxY, Math.floor((box.max.y * 2) / grid.cellHeight))
      const start = left - ((left + top) & 1)
      first.set((top + start) / 2, (top - start) / 2)
      this.columns = Math.max(0, Math.floor((right - start) / 2) + 1)
      this.rows = Math.max(0, bottom - top + 1)
    } else if (grid.stagger === 'x') {
      first.set(grid.isShifted(minX) ? minX - 1 : minX, minY)
      this.columns = Math.floor((maxX - first.x) / 2) + 1
      this.rows = (maxY - minY + 1) * 2
    } else {
      first.set(steps[0].x > 0 ? minX : maxX, steps[1].y > 0 ? minY : maxY)
      this.columns = maxX - minX + 1
      this.rows = maxY - minY + 1
    }
  }
}
