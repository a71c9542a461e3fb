// Draws Tiled maps, and turns their objects into entities. Each layer is one draw call with no vertex buffers: the cells
// near the camera are in a texture, and the vertex shader makes a quad for each one in sight. So a frame costs the same
// however large the map is. `draw/` has a `LayerContent` for each kind of layer; `map-objects.tsx` makes the entities.

export { TileMap, type TileMapProps } from './tile-map.js'
export { useMap } from './use-map.js'
