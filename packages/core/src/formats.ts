// The `playset/formats` entry: bytes in, plain data out.
export type { ErrorCode } from './errors/error-code.js'
export { PlaysetError } from './errors/playset-error.js'
export type { ParseOptions } from './files/file-error.js'
export type { Md2Mesh } from './md2/md2-mesh.js'
export { parseMd2, type Md2Model } from './md2/parse-md2.js'
export type { ObjMesh } from './obj/build-meshes.js'
export { parseMtl, type MtlMaterial, type MtlTexture } from './obj/parse-mtl.js'
export { parseObj, type ObjModel } from './obj/parse-obj.js'
export { parsePcx, type PcxImage } from './pcx/parse-pcx.js'
export { parseSpriteSheet, type SpriteSheet } from './sprite/parse-sprite-sheet.js'
export type { SpriteClip } from './sprite/read-clips.js'
export type { SpriteFrame } from './sprite/read-frame.js'
export { parseTiledMap } from './tiled/parse-tiled-map.js'
export type {
  TiledAppearance,
  TiledCell,
  TiledChunk,
  TiledGroupLayer,
  TiledImage,
  TiledImageLayer,
  TiledLayer,
  TiledMap,
  TiledObject,
  TiledObjectLayer,
  TiledPoint,
  TiledProperties,
  TiledShape,
  TiledText,
  TiledTile,
  TiledTileLayer,
  TiledTileset,
  TiledValue,
} from './tiled/tiled-map.js'
export type { Read } from './world/world-api.js'
