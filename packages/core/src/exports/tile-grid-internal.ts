export { findTile, placeInCell, placeObject, type GridTile, type TilePlacement } from '../tilemap/grid-tiles.js'
export { TileGrid, type CellRange, type PixelBox } from '../tilemap/grid.js'
export type { TiledAppearance, TiledImage, TiledMap, TiledObjectLayer, TiledPoint } from '../tiled/tiled-map.js'
