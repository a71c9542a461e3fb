export { cellAt, cellCenter, getMap, getMapObjects, getTile, setTile } from '#core'
export type { LayerCollision, MapColliderProps, MapCollision, MapObject, MapTile } from '#core'
export { TileMap, type TileMapProps } from '../tilemap/tile-map.js'
export { useMap } from '../tilemap/use-map.js'
