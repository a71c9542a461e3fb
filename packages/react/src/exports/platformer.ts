export { getMapBounds } from '#core'
