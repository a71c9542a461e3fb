export { planeOf } from '../tilemap/collider-props.js'
export { TileMaps } from '../tilemap/tile-maps.js'
