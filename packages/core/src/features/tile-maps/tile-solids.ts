import type { TiledProperties } from '../../formats.js'
import type { GridTile, TilePlacement } from './grid-tiles.js'
import { solidsOf, type Project, type Solid } from './solids.js'

/** The `oneWay` property, where it is set. */
export function isOneWay(properties: TiledProperties | undefined, otherwise: boolean): boolean {
  const given = properties?.['oneWay']
  return typeof given === 'boolean' ? given : otherwise
}

/** The shapes that a tile was given in Tiled's collision editor, where the tile is placed. */
export function tileSolids(tile: GridTile, placement: TilePlacement, oneWay: boolean): Solid[] {
  const { orientation, width, height } = tile.tileset.grid
  // With an isometric grid they are drawn on a diamond at the foot of the tile.
  const project: Project =
    orientation === 'isometric'
      ? (x, y) => ({ x: (((x - y) / height + 1) * width) / 2, y: (x + y) / 2 + tile.height - height })
      : (x, y) => ({ x, y })
  const shapes = tile.data?.shapes ?? []
  return shapes.flatMap((shape) => solidsOf(shape, project, isOneWay(shape.properties, oneWay), placement))
}
