// Tiled maps with their tilesets and templates, in XML or JSON. XML is first turned into the shape of the JSON, so one
// set of readers serves both, and they check every value through `Fields`. The XML parser and the decompressors load
// only when a map needs them. tiled-map.ts describes the result.
export { CELL_LIMIT, FLAGS_SHIFT, GID_MASK, MAX_CELLS } from './gids.js'
export { plainMap, plainObject, plainObjectLayer, plainTile, plainTileLayer, plainTileset } from './plain-parts.js'
export { parseTiledMap } from './parse-tiled-map.js'
export type {
  TiledAppearance,
  TiledCell,
  TiledChunk,
  TiledFreeTile,
  TiledGroupLayer,
  TiledImage,
  TiledImageLayer,
  TiledLayer,
  TiledMap,
  TiledObject,
  TiledObjectLayer,
  TiledPicture,
  TiledPoint,
  TiledProperties,
  TiledReference,
  TiledShape,
  TiledText,
  TiledTile,
  TiledTileLayer,
  TiledTileset,
  TiledValue,
} from './tiled-map.js'
