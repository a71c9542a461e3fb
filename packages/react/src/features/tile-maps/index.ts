// Draws tile maps, and turns their objects into entities. Each layer is one draw call with no vertex buffers: the cells
// near the camera are in a texture, and the vertex shader makes a quad for each one in sight. So a frame costs the same
// however large the map is. `draw/` has a `LayerContent` for each kind of layer; `map-objects.tsx` makes the entities.
//
// Only the chunks of 32 × 32 cells near the view are on the GPU, at 4 bytes a cell, and `setTile` uploads one chunk.
// `npm run bench -- tile-map` measures scrolling and loading.
//
// With `tiled` and `tmxrasterizer` on the PATH, `node scripts/compare-with-tiled.mjs level.tmx` draws a map both ways
// and counts the pixels that differ. It leaves out shapes, parallax and the background colour. The rasterizer of Tiled
// 1.8 neither repeats image layers nor cuts tiles from part of an image, so maps with those differ.

export { TileMap, type TileMapProps } from './tile-map.js'
export { useLevel, useLevels, useMap } from './use-map.js'
