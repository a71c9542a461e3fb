export type { MapColliderProps } from '../tilemap/collider-props.js'
export type { MapObject } from '../tilemap/map-objects.js'
export { cellAt, cellCenter, getMap, getMapObjects, getTile, setTile, type MapTile } from '../tilemap/tile-access.js'
export { TileMap, type LayerCollision, type MapCollision } from '../tilemap/tile-map.js'
