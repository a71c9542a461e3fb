import type { Extent } from '../../engine.js'
import type { TileGrid } from './grid.js'
import type { MapLayer } from './loaded-map.js'

/** How far a map reaches, with Y up. An infinite one reaches as far as its tiles. */
export function extentOf(grid: TileGrid, layers: readonly MapLayer[]): Extent {
  let extent: Extent | undefined
  if (grid.map.infinite) {
    for (const { data } of layers) {
      if (data.type !== 'tile') continue
      for (const { x, y } of data.tiles()) extent = withCell(extent, grid, x, y)
    }
  }
  const { x, y, width, height } = grid.bounds()
  return extent ?? { minX: x, minY: 0 - y - height, maxX: x + width, maxY: 0 - y }
}

/** An extent, grown to hold a cell. */
export function withCell(extent: Extent | undefined, grid: TileGrid, x: number, y: number): Extent {
  const minX = grid.left(x, y)
  const maxY = 0 - grid.top(x, y)
  return {
    minX: Math.min(minX, extent?.minX ?? Infinity),
    minY: Math.min(maxY - grid.cellHeight, extent?.minY ?? Infinity),
    maxX: Math.max(minX + grid.cellWidth, extent?.maxX ?? -Infinity),
    maxY: Math.max(maxY, extent?.maxY ?? -Infinity),
  }
}
