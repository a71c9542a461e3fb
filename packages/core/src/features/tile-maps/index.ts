// Tile maps from Tiled, LDtk or an array, all in the form of a Tiled map. `TileMap` loads a file, which all its users share, and each entity gets a `PlacedMap`: its own edits on top
// of the file's cells, and child entities with a `Collider` for the layers that collide. `grid.ts` and `grid-tiles.ts`
// hold the geometry of each orientation, which the drawing half uses too. `tile-access.ts` is what games call.

export type { TileLegend, TileRows } from './array-map.js'
export type { MapColliderProps } from './collider-props.js'
export type { MapLevel } from './map-levels.js'
export type { MapObject } from './map-objects.js'
export type { MapSpriteProps } from './sprite-props.js'
export {
  cellAt,
  cellCenter,
  getLevel,
  getLevels,
  getMap,
  getMapBounds,
  getMapObjects,
  getTile,
  setTile,
  type MapTile,
} from './tile-access.js'
export { TileMap, type LayerCollision, type MapCollision } from './tile-map.js'
