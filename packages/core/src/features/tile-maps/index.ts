export type { MapColliderProps } from './collider-props.js'
export type { MapObject } from './map-objects.js'
export {
  cellAt,
  cellCenter,
  getMap,
  getMapBounds,
  getMapObjects,
  getTile,
  setTile,
  type MapTile,
} from './tile-access.js'
export { TileMap, type LayerCollision, type MapCollision } from './tile-map.js'
