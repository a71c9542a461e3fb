// The `playset/formats` entry: bytes in, plain data out.
export type { ErrorCode } from './base/errors/error-code.js'
export { PlaysetError } from './base/errors/playset-error.js'
export type { ParseOptions } from './base/files/file-error.js'
export type { Md2Mesh } from './formats/md2/md2-mesh.js'
export { parseMd2, type Md2Model } from './formats/md2/parse-md2.js'
export type { ObjMesh } from './formats/obj/build-meshes.js'
export { parseMtl, type MtlMaterial, type MtlTexture } from './formats/obj/parse-mtl.js'
export { parseObj, type ObjModel } from './formats/obj/parse-obj.js'
export { parsePcx, type PcxImage } from './formats/pcx/parse-pcx.js'
export { parseSpriteSheet, type SpriteSheet } from './formats/sheets/parse-sprite-sheet.js'
export type { SpriteClip } from './formats/sheets/read-clips.js'
export type { SpriteFrame } from './formats/sheets/read-frame.js'
export { parseTiledMap } from './formats/tiled/parse-tiled-map.js'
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
} from './formats/tiled/tiled-map.js'
export type { Read } from './base/files/read.js'
export { gltfClips, type GltfClip } from './formats/gltf/gltf-clips.js'
export { GltfData } from './formats/gltf/gltf-data.js'
export { DRACO, listIn, meshoptOf, nodeNames, rootNodes, type GltfJson } from './formats/gltf/gltf-json.js'
export { gltfTriangles, type Triangles } from './formats/gltf/gltf-triangles.js'
export { damagedGltf, isGltf, parseGltf } from './formats/gltf/parse-gltf.js'
export { loadObj, type LoadedObj } from './formats/obj/load-obj.js'
export { soundLength } from './formats/sound/sound-length.js'
export { FLAGS_SHIFT, GID_MASK } from './formats/tiled/gids.js'
export { checkImageSize } from './base/files/image-size.js'
export { rejectStandIn } from './base/files/reject-stand-in.js'
