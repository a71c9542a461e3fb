export { getMapBounds } from '../tilemap/tile-access.js'
