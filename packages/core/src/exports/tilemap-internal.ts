export { TileMaps } from '../tilemap/tile-maps.js'
