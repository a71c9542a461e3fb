export { TileMap, type TileMapProps } from './tile-map.js'
export { useMap } from './use-map.js'
