export { TileMap, type LayerCollision, type MapCollision } from '../tilemap/tile-map.js'
