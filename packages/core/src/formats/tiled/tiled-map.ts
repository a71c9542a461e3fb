// The data that `parseTiledMap` gives. A level of LDtk takes the same form, with the optional fields for what Tiled lacks.
// Lengths are the file's pixels with Y down, colours are CSS `#rrggbbaa`, and paths are joined to their file's.

/**
 * The value of a custom property. A class is a nested record, an object reference is that object's id, and an enum is
 * its string or number.
 */
export type TiledValue = string | number | boolean | TiledValue[] | TiledProperties

/** Custom properties by name. The record has no prototype, so any name is safe. */
export interface TiledProperties {
  [name: string]: TiledValue
}

/** A position or a pair of factors. */
export interface TiledPoint {
  /** To the right. */
  x: number
  /** Downwards. */
  y: number
}

/** A map with its tilesets and templates resolved. */
export interface TiledMap {
  /** Its width in tiles. The cells of an infinite map may lie outside. */
  width: number
  /** Its height in tiles. */
  height: number
  /** A cell's width in pixels. A tileset's tiles may be larger. */
  tileWidth: number
  /** A cell's height in pixels. */
  tileHeight: number
  /** From LDtk: its size in pixels, which need not be a whole number of cells. */
  pixelSize?: TiledPoint
  /** Whether its tile layers are chunks that may lie anywhere. */
  infinite: boolean
  /** How cells are laid out. */
  orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal'
  /** The order in which the cells of an orthogonal map are drawn. */
  renderOrder: 'right-down' | 'right-up' | 'left-down' | 'left-up'
  /** On a staggered or hexagonal map: `y` shifts every other row, and `x` every other column. */
  staggerAxis: 'x' | 'y'
  /** Which of those rows or columns are shifted. */
  staggerIndex: 'odd' | 'even'
  /** In pixels: a hexagon's side along the stagger axis. 0 on other maps. */
  hexSideLength: number
  /** In pixels. With the view's centre here, parallax shifts no layer. */
  parallaxOrigin: TiledPoint
  /** CSS `#rrggbbaa`, or null if there is none. */
  backgroundColor: string | null
  /** Its class in Tiled, or ''. */
  className: string
  /** Its custom properties. */
  properties: TiledProperties
  /** Sorted by `firstGid`. A gid belongs to the last one that does not start above it. */
  tilesets: TiledTileset[]
  /** Back to front, hidden ones included. */
  layers: TiledLayer[]
}

/** An image file. Its size is 0 where the file that names it gives none. */
export interface TiledImage {
  /** Joined to the path of the file that names it. It is '' for tiles that have no file, such as LDtk's own icons. */
  path: string
  /** In pixels. */
  width: number
  /** In pixels. */
  height: number
  /** The colour to draw as clear, as CSS `#rrggbbaa`, or null. */
  transparentColor: string | null
}

/** Tiles cut from one image, or a collection in which each tile has its own. */
export interface TiledTileset {
  /** The gid of its tile 0 in this map. */
  firstGid: number
  /** As in Tiled. It need not be unique. */
  name: string
  /** The path of its file, or null if it is embedded in the map. */
  source: string | null
  /** The image that its tiles are cut from, or null for a collection. */
  image: TiledImage | null
  /** In pixels. In a collection, the width of the widest tile. */
  tileWidth: number
  /** In pixels. In a collection, the height of the tallest tile. */
  tileHeight: number
  /** How many tiles it has, or 0 if an old file gives neither that nor the image's size. */
  tileCount: number
  /** Tiles in a row of the image. 0 where that is not known, and unused in a collection. */
  columns: number
  /** Pixels between the image's edge and its tiles. */
  margin: number
  /** Pixels between two tiles in the image. */
  spacing: number
  /** Pixels by which its tiles are shifted when drawn, with Y down. */
  tileOffset: TiledPoint
  /** The anchor of tile objects, with Tiled's default for the map's orientation filled in. */
  objectAlignment: `${'top' | 'bottom'}${'left' | '' | 'right'}` | 'left' | 'center' | 'right'
  /** Whether a tile layer draws its tiles at their own size, or at a cell's. */
  tileRenderSize: 'tile' | 'grid'
  /** How a tile is fitted to a size that is not its own. */
  fillMode: 'stretch' | 'preserve-aspect-fit'
  /** The space in which the tiles' shapes were drawn. */
  grid: { orientation: 'orthogonal' | 'isometric'; width: number; height: number }
  /** Its class in Tiled, or ''. */
  className: string
  /** Its custom properties. */
  properties: TiledProperties
  /** The tiles that have data of their own, by local id: the gid less `firstGid`. */
  tiles: Map<number, TiledTile>
}

/** What a tileset says about one of its tiles. */
export interface TiledTile {
  /** Its gid less its tileset's `firstGid`. */
  id: number
  /** Its class in Tiled, or ''. */
  className: string
  /** Its custom properties. */
  properties: TiledProperties
  /** In a collection, the tile's image. Otherwise null. */
  image: TiledImage | null
  /** The part of `image` to draw, in pixels from its top left. Null if `image` is null. */
  region: { x: number; y: number; width: number; height: number } | null
  /** The frames of its animation: local ids, with durations in milliseconds. */
  animation: { id: number; duration: number }[]
  /** Collision shapes, from the tile's top left corner. */
  shapes: TiledObject[]
}

/** The settings of a layer that also apply to the layers inside it, if it is a group. */
export interface TiledAppearance {
  /** Default `true`. */
  visible: boolean
  /** From 0 to 1. Default 1. */
  opacity: number
  /** CSS `#rrggbbaa`, which multiplies its colours. Default opaque white. */
  tint: string
  /** In pixels, with Y down. */
  offset: TiledPoint
  /** How fast it scrolls compared with the map. At 1, the default, it moves with the map, and at 0 not at all. */
  parallax: TiledPoint
  /** From LDtk: how it is scaled when drawn, and where its top left corner then is, in place of `offset`. */
  drawn?: { scale: TiledPoint; offset: TiledPoint }
}

/** What every layer has. */
export interface TiledLayerBase extends TiledAppearance {
  /** Unique in its map, or 0 in a file from before Tiled 1.2. */
  id: number
  /** As in Tiled. It need not be unique. */
  name: string
  /** Its class in Tiled, or ''. */
  className: string
  /** Its own custom properties, without its groups'. */
  properties: TiledProperties
  /** Its own settings combined with those of its groups: what to draw it with. */
  combined: TiledAppearance
}

/** A rectangle of cells, measured in tiles. */
export interface TiledChunk {
  /** Its first column. */
  x: number
  /** Its first row. */
  y: number
  /** Its number of columns. */
  width: number
  /** Its number of rows. */
  height: number
  /** Row by row: the gid in the low 28 bits and the flags above. A gid of 0 is empty. */
  cells: Uint32Array
}

/** A cell that is not empty. `x` is its column and `y` its row. */
export interface TiledCell extends TiledPoint {
  /** Its tile, numbered across all tilesets, without the flags. */
  gid: number
  /**
   * A sum of bits: 8 flips the tile horizontally, 4 vertically and 2 diagonally. The diagonal flip is applied first.
   * On a hexagonal map, 2 instead turns the tile by 60°, and 1 by 120°.
   */
  flags: number
}

/** A grid of tiles. A finite layer is one chunk. */
export interface TiledTileLayer extends TiledLayerBase {
  /** Tells it from the other kinds of layer. */
  type: 'tile'
  /** Its cells as stored, empty ones included. */
  chunks: TiledChunk[]
  /** Yields the cells that are not empty, chunk by chunk and row by row. */
  tiles(): IterableIterator<TiledCell>
  /** From LDtk: its own grid, in place of the map's. */
  grid?: Pick<TiledMap, 'width' | 'height' | 'tileWidth' | 'tileHeight'>
  /** From an IntGrid layer of LDtk: what its cells hold, in place of the map's tilesets. A value is both gid and id. */
  values?: TiledTileset
  /** From LDtk: what is drawn in place of its cells, back to front, where one tile in each cell cannot show it. */
  freeTiles?: TiledFreeTile[]
  /** From LDtk: the name of the IntGrid layer from which rules made its `freeTiles`. It may be its own. */
  ruleSource?: string
}

/** A tile that may lie off the grid, or on top of others. `x` and `y` are its top left corner in its layer's pixels. */
export interface TiledFreeTile extends TiledPoint {
  /** Its tile, numbered across the map's tilesets. */
  gid: number
  /** 8 flips it horizontally, and 4 vertically. */
  flags: number
  /** From 0 to 1. */
  opacity: number
  /** The cell that it lies in, counted row by row. */
  cell: number
  /** The cell whose rule placed it, counted likewise. */
  ruleCell: number
}

/** Freely placed objects, in the file's order. */
export interface TiledObjectLayer extends TiledLayerBase {
  /** Tells it from the other kinds of layer. */
  type: 'object'
  /** `topdown` draws objects by rising `y`, and `index` in the file's order. */
  drawOrder: 'topdown' | 'index'
  /** Hidden ones included. */
  objects: TiledObject[]
}

/** One picture, or none if its author chose none. */
export interface TiledImageLayer extends TiledLayerBase {
  /** Tells it from the other kinds of layer. */
  type: 'image'
  /** Drawn with its top left corner at the layer's offset. */
  image: TiledImage | null
  /** Whether it repeats without end to the left and right. */
  repeatX: boolean
  /** Whether it repeats without end up and down. */
  repeatY: boolean
  /** From LDtk: the part that shows, in the image's pixels. */
  crop?: { x: number; y: number; width: number; height: number }
}

/** A folder of layers. */
export interface TiledGroupLayer extends TiledLayerBase {
  /** Tells it from the other kinds of layer. */
  type: 'group'
  /** Back to front, hidden ones included. */
  layers: TiledLayer[]
}

/** Any layer: tell them apart by `type`. */
export type TiledLayer = TiledTileLayer | TiledObjectLayer | TiledImageLayer | TiledGroupLayer

/** The content and style of a text object. */
export interface TiledText {
  /** It may have several lines. */
  text: string
  /** Default `sans-serif`. */
  fontFamily: string
  /** The font's size in pixels. Default 16. */
  pixelSize: number
  /** CSS `#rrggbbaa`. Default opaque black. */
  color: string
  /** Whether lines break at the object's width. Default `false`. */
  wrap: boolean
  /** Default `false`. */
  bold: boolean
  /** Default `false`. */
  italic: boolean
  /** Default `false`. */
  underline: boolean
  /** Default `false`. */
  strikeout: boolean
  /** Default `true`. */
  kerning: boolean
  /** Within the object's width. Default `left`. */
  horizontalAlign: 'left' | 'center' | 'right' | 'justify'
  /** Within the object's height. Default `top`. */
  verticalAlign: 'top' | 'center' | 'bottom'
}

/** What kind of object it is. Points are relative to the object's position, and `flags` are as in a cell. */
export type TiledShape =
  | { shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' }
  | { shape: 'polygon' | 'polyline'; points: TiledPoint[] }
  | { shape: 'tile'; gid: number; flags: number }
  | { shape: 'text'; text: TiledText }

/** A tile that is stretched over a rectangle. `x` and `y` are its top left corner in its layer's pixels. */
export interface TiledPicture extends TiledPoint {
  /** Its tile, numbered across the map's tilesets. */
  gid: number
  /** In pixels. */
  width: number
  /** In pixels. */
  height: number
}

/** What a field of an entity in LDtk refers to. */
export interface TiledReference {
  /** The name of the field. */
  field: string
  /** The `id` of the object. */
  id: number
  /** The name of the level that has the object. */
  level: string
}

/** An object, with what it inherits from its template and its tile filled in. */
export type TiledObject = TiledShape & {
  /** Unique in its map. A tile's collision shapes have ids of their own. */
  id: number
  /** As in Tiled, or ''. It need not be unique. */
  name: string
  /** Its class, else its template's, else its tile's, else ''. */
  className: string
  /** In pixels: its left edge, or for a tile object the anchor that `objectAlignment` names. */
  x: number
  /** In pixels, with Y down: its top edge, or that anchor. */
  y: number
  /** In pixels; 0 for a point, polygon or polyline. */
  width: number
  /** In pixels; 0 for a point, polygon or polyline. */
  height: number
  /** Degrees clockwise about (x, y). */
  rotation: number
  /** Its own setting, whatever its layer has. Default `true`. */
  visible: boolean
  /** From 0 to 1. Default 1. */
  opacity: number
  /** The path of its template's file, or null. */
  template: string | null
  /** Its custom properties, over its template's, over its tile's. */
  properties: TiledProperties
  /** What only an entity of LDtk has. */
  entity?: {
    /** Its identifier in the project. */
    iid: string
    /** The tags of its definition. */
    tags: string[]
    /** What its fields refer to. */
    references: TiledReference[]
    /** Its tile as one picture, or null if it has none. */
    picture: TiledPicture | null
    /** The pieces that draw it, which are several for a tile that repeats or has nine slices. */
    pieces: TiledPicture[]
  }
}
