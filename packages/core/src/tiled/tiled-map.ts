// Lengths are the file's pixels with Y down, colours are CSS `#rrggbbaa`, and paths are joined to their file's.

/** A class is a nested record, an object reference is that object's id, and an enum is its string or number. */
export type TiledValue = string | number | boolean | TiledValue[] | TiledProperties

/** Custom properties by name. The record has no prototype, so any name is safe. */
export interface TiledProperties {
  [name: string]: TiledValue
}

/** A position or a pair of factors. */
export interface TiledPoint {
  x: number
  y: number
}

/** A map with its tilesets and templates resolved. */
export interface TiledMap {
  /** In tiles. The cells of an infinite map may lie outside. */
  width: number
  height: number
  tileWidth: number
  tileHeight: number
  infinite: boolean
  orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal'
  renderOrder: 'right-down' | 'right-up' | 'left-down' | 'left-up'
  /** These three matter on staggered and hexagonal maps only. */
  staggerAxis: 'x' | 'y'
  staggerIndex: 'odd' | 'even'
  hexSideLength: number
  parallaxOrigin: TiledPoint
  backgroundColor: string | null
  className: string
  properties: TiledProperties
  /** By rising `firstGid`. A gid belongs to the last one that does not start above it. */
  tilesets: TiledTileset[]
  /** Back to front, hidden ones included. */
  layers: TiledLayer[]
}

/** An image file. Its size is 0 where the file that names it gives none. */
export interface TiledImage {
  path: string
  width: number
  height: number
  transparentColor: string | null
}

/** Tiles cut from one image, or a collection in which each tile has its own. */
export interface TiledTileset {
  firstGid: number
  name: string
  /** Null if it is embedded in the map. */
  source: string | null
  /** Null for a collection. */
  image: TiledImage | null
  tileWidth: number
  tileHeight: number
  /** These two are 0 where an old file gives neither them nor the image's size. */
  tileCount: number
  columns: number
  margin: number
  spacing: number
  tileOffset: TiledPoint
  /** The anchor of tile objects, with Tiled's default for the map's orientation filled in. */
  objectAlignment: `${'top' | 'bottom'}${'left' | '' | 'right'}` | 'left' | 'center' | 'right'
  tileRenderSize: 'tile' | 'grid'
  fillMode: 'stretch' | 'preserve-aspect-fit'
  /** The space in which the tiles' shapes were drawn. */
  grid: { orientation: 'orthogonal' | 'isometric'; width: number; height: number }
  className: string
  properties: TiledProperties
  /** The tiles that have data of their own, by local id: the gid less `firstGid`. */
  tiles: Map<number, TiledTile>
}

/** What a tileset says about one of its tiles. */
export interface TiledTile {
  id: number
  className: string
  properties: TiledProperties
  /** In a collection, the tile's image and the part of it to draw. */
  image: TiledImage | null
  region: { x: number; y: number; width: number; height: number } | null
  /** Local ids, with durations in milliseconds. */
  animation: { id: number; duration: number }[]
  /** Collision shapes, from the tile's top left corner. */
  shapes: TiledObject[]
}

/** The settings that a group passes down. */
export interface TiledAppearance {
  visible: boolean
  opacity: number
  tint: string
  offset: TiledPoint
  parallax: TiledPoint
}

/** What every layer has. */
export interface TiledLayerBase extends TiledAppearance {
  id: number
  name: string
  className: string
  properties: TiledProperties
  /** Its own settings combined with those of its groups: what to draw it with. */
  combined: TiledAppearance
}

/** A rectangle of cells, measured in tiles. */
export interface TiledChunk {
  x: number
  y: number
  width: number
  height: number
  /** Row by row: the gid in the low 28 bits and the flags above. A gid of 0 is empty. */
  cells: Uint32Array
}

/** A cell that is not empty. */
export interface TiledCell extends TiledPoint {
  gid: number
  /** 8 flips horizontally, 4 vertically and 2 diagonally, which comes first. On hexagons, 2 turns 60° and 1 turns 120°. */
  flags: number
}

/** A grid of tiles. A finite layer is one chunk. */
export interface TiledTileLayer extends TiledLayerBase {
  type: 'tile'
  chunks: TiledChunk[]
  tiles(): IterableIterator<TiledCell>
}

/** Freely placed objects, in the file's order. */
export interface TiledObjectLayer extends TiledLayerBase {
  type: 'object'
  drawOrder: 'topdown' | 'index'
  objects: TiledObject[]
}

/** One picture, or none if its author chose none. */
export interface TiledImageLayer extends TiledLayerBase {
  type: 'image'
  image: TiledImage | null
  repeatX: boolean
  repeatY: boolean
}

/** A folder of layers. */
export interface TiledGroupLayer extends TiledLayerBase {
  type: 'group'
  layers: TiledLayer[]
}

/** Any layer: tell them apart by `type`. */
export type TiledLayer = TiledTileLayer | TiledObjectLayer | TiledImageLayer | TiledGroupLayer

/** The content and style of a text object. */
export interface TiledText {
  text: string
  fontFamily: string
  pixelSize: number
  color: string
  wrap: boolean
  bold: boolean
  italic: boolean
  underline: boolean
  strikeout: boolean
  kerning: boolean
  horizontalAlign: 'left' | 'center' | 'right' | 'justify'
  verticalAlign: 'top' | 'center' | 'bottom'
}

/** What kind of object it is. Points are relative to the object's position, and `flags` are as in a cell. */
export type TiledShape =
  | { shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' }
  | { shape: 'polygon' | 'polyline'; points: TiledPoint[] }
  | { shape: 'tile'; gid: number; flags: number }
  | { shape: 'text'; text: TiledText }

/** An object, with what it inherits from its template and its tile filled in. */
export type TiledObject = TiledShape & {
  id: number
  name: string
  className: string
  x: number
  y: number
  width: number
  height: number
  /** Degrees clockwise about (x, y). */
  rotation: number
  visible: boolean
  opacity: number
  template: string | null
  properties: TiledProperties
}
