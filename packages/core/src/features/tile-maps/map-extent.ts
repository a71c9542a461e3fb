import type { Extent } from '../../engine.js'
import type { TiledLayer, TiledTileLayer } from '../../formats.js'
import type { TileGrid } from './grid.js'

/** How far a map reaches, with Y up. An infinite one reaches as far as its tiles. */
export function extentOf(grid: TileGrid): Extent {
  let extent: Extent | undefined
  if (grid.map.infinite) {
    for (const layer of tileLayersOf(grid.map.layers)) {
      for (const { x, y } of layer.tiles()) extent = withCell(extent, grid, x, y)
    }
  }
  const { x, y, width, height } = grid.bounds()
  return extent ?? { minX: x, minY: 0 - y - height, maxX: x + width, maxY: 0 - y }
}

function tileLayersOf(layers: readonly TiledLayer[]): TiledTileLayer[] {
  return layers.flatMap((layer) =>
    layer.type === 'group' ? tileLayersOf(layer.layers) : layer.type === 'tile' ? layer : [],
  )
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
