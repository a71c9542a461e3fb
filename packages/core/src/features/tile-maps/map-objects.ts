import { hypot } from '../../engine.js'
import type { Vec2, Vec3 } from '../../engine.js'
import type { TiledObject, TiledPoint, TiledProperties, TiledReference, TiledText } from '../../formats.js'
import { colliderProps, pairOf, type MapColliderProps, type MapPlane } from './collider-props.js'
import { findTile, FLIP_X, FLIP_Y, placeObject } from './grid-tiles.js'
import type { TileGrid } from './grid.js'
import type { MapLayer } from './loaded-map.js'
import {
  boxAround,
  centerOf,
  cornersOf,
  LINE_WIDTH,
  outlineOf,
  place,
  rotatedTo,
  snap,
  solidOf,
  type Solid,
} from './solids.js'
import { pictureOf, type MapSpriteProps } from './sprite-props.js'
import { isOneWay, tileSolids } from './tile-solids.js'

/** An object of a map, in the map's pixels with Y up. */
export interface MapObject {
  /** Unique in its map. A property that refers to an object holds this. */
  readonly id: number
  /** Its name in Tiled, its field `name` in LDtk, or `''`. */
  readonly name: string
  /** Its class in Tiled, else its tile's. In LDtk, the identifier of its entity. */
  readonly className: string
  /** The name of its layer. */
  readonly layer: string
  /** What kind of object it is in Tiled. */
  readonly shape: TiledObject['shape']
  /** Its centre, from the map's top left corner, with its layer's offset and z. On an isometric map it is projected. */
  readonly position: Readonly<Vec3>
  /** The full extent, before its rotation. */
  readonly size: Readonly<Vec2>
  /** Half of the lesser extent. */
  readonly radius: number
  /** Radians counter-clockwise, about its centre. */
  readonly rotation: number
  /**
   * The corners of a polygon or polyline, from its centre and before its rotation, as a `Collider` takes them. Else
   * none.
   */
  readonly points: readonly (readonly [x: number, y: number])[]
  /**
   * The props of a `Collider` with its shape. A tile object gives its tile's shape if there is just one, and a point
   * gives one pixel.
   */
  readonly collider: MapColliderProps
  /**
   * The props of a `Sprite` that draws a tile object as the map does, under a Transform with the `spriteScale`. Other
   * objects have none. A sprite knows nothing of a tileset's transparent colour, or of a layer's parallax. An entity of
   * LDtk has one if it has a tile, which the sprite stretches where the editor repeats it or cuts it in nine.
   */
  readonly sprite: MapSpriteProps | undefined
  /** How far a tile object's tile is stretched. `collider` is stretched already, so scale the sprite alone, on a child. */
  readonly spriteScale: readonly [x: number, y: number, z: number]
  /**
   * Its custom properties in Tiled, by name, with those of its template and its tile. In LDtk, its fields that are not
   * null: a point is `{ x, y }` like `position`, with its cell as `cx` and `cy`, and a tile is a `Sprite`'s `src` and `grid`.
   */
  readonly properties: Readonly<TiledProperties>
  /** In LDtk, its identifier in the project. Else `''`. */
  readonly iid: string
  /** In LDtk, the tags of its entity. */
  readonly tags: readonly string[]
  /** In LDtk, what its fields refer to, with the level that has each. */
  readonly references: readonly Readonly<TiledReference>[]
  /** False if it, or its layer, is hidden in Tiled. */
  readonly visible: boolean
  /** The tile of a tile object, else 0. */
  readonly gid: number
  /** Whether a tile object is mirrored left to right. */
  readonly flipX: boolean
  /** Whether a tile object is mirrored top to bottom. */
  readonly flipY: boolean
  /** The content and style of a text object. */
  readonly text: Readonly<TiledText> | undefined
}

/** An object's centre in the map, and its outline and solid from there, before its rotation. All in Tiled's pixels. */
interface ObjectGeometry {
  readonly center: TiledPoint
  readonly outline: readonly TiledPoint[]
  readonly solids: readonly Solid[]
}

/** The objects of these layers, back to front and in the file's order. */
export function mapObjects(grid: TileGrid, layers: readonly MapLayer[], plane: MapPlane): MapObject[] {
  return layers.flatMap((layer) =>
    layer.data.type === 'object' ? layer.data.objects.map((object) => convert(grid, layer, object, plane)) : [],
  )
}

function convert(grid: TileGrid, { data, z }: MapLayer, object: TiledObject, plane: MapPlane): MapObject {
  const oneWay = isOneWay(object.properties, false)
  const { center, outline, solids } = tileGeometry(grid, object, oneWay) ?? shapeGeometry(grid, object, oneWay)
  const box = boxAround(outline)
  const width = box.maxX - box.minX
  const height = box.maxY - box.minY
  const x = snap(center.x + data.combined.offset.x)
  const y = snap(-center.y - data.combined.offset.y)
  const solid = solids.length === 1 ? solids[0] : boxOrDot(width, height, oneWay)
  const offset = pairOf(centerOf(solid), plane)
  const { gid = 0, flags = 0 } = object.shape === 'tile' ? object : {}
  return {
    id: object.id,
    name: object.name,
    className: object.className,
    layer: data.name,
    shape: object.shape,
    position: { x, y, z },
    size: { x: width, y: height },
    radius: Math.min(width, height) / 2,
    rotation: 0 - (object.rotation * Math.PI) / 180,
    points: 'points' in object ? outline.map((point) => pairOf(point, plane)) : [],
    collider: { ...colliderProps(solid, plane), ...(offset.some((along) => Math.abs(along) > 1e-6) && { offset }) },
    ...pictureOf(grid, object, data.combined),
    properties: object.properties,
    iid: object.entity?.iid ?? '',
    tags: object.entity?.tags ?? [],
    references: object.entity?.references ?? [],
    visible: object.visible && data.combined.visible,
    gid,
    flipX: (flags & FLIP_X) !== 0,
    flipY: (flags & FLIP_Y) !== 0,
    text: object.shape === 'text' ? object.text : undefined,
  }
}

function shapeGeometry(grid: TileGrid, object: TiledObject, oneWay: boolean): ObjectGeometry {
  const drawn = outlineOf(object, (x, y) => grid.objectToPixel(x, y))
  const middle = centerOf(boxAround(drawn))
  const outline = drawn.map(({ x, y }) => ({ x: snap(x - middle.x), y: snap(y - middle.y) }))
  return {
    center: place(rotatedTo(grid.objectToPixel(object.x, object.y), object.rotation), middle),
    outline,
    solids: solidOf(object.shape === 'polyline' ? outlineOfLine(outline) : outline, oneWay, object.shape === 'ellipse'),
  }
}

/** `undefined` unless the object shows a tile that exists. */
function tileGeometry(grid: TileGrid, object: TiledObject, oneWay: boolean): ObjectGeometry | undefined {
  const tile = object.shape === 'tile' && findTile(grid.map, object.gid)
  if (!tile) return undefined
  const middle = { x: tile.width / 2, y: tile.height / 2 }
  const level = placeObject(grid, tile, { ...object, rotation: 0 })
  const centered = { ...level, x: -level.a * middle.x, y: -level.d * middle.y }
  const x = Math.abs(centered.x) || object.width / 2
  const y = Math.abs(centered.y) || object.height / 2
  return {
    center: place(placeObject(grid, tile, object), middle),
    outline: cornersOf({ minX: -x, minY: -y, maxX: x, maxY: y }),
    solids: tileSolids(tile, centered, oneWay),
  }
}

/** One polygon round a line, or the inside of a line that ends where it began. */
function outlineOfLine(line: readonly TiledPoint[]): TiledPoint[] {
  const path = line.filter(({ x, y }, i) => i === 0 || x !== line[i - 1].x || y !== line[i - 1].y)
  if (path.length > 3 && path[0].x === path.at(-1)!.x && path[0].y === path.at(-1)!.y) return path.slice(1)
  // The unit direction of the segment that starts at a point, or zero beyond the ends.
  const heading = (i: number): TiledPoint => {
    if (!path[i] || !path[i + 1]) return { x: 0, y: 0 }
    const x = path[i + 1].x - path[i].x
    const y = path[i + 1].y - path[i].y
    return { x: x / (hypot(x, y) || 1), y: y / (hypot(x, y) || 1) }
  }
  const edge = (side: number): TiledPoint[] =>
    path.map(({ x, y }, i) => {
      const alongX = heading(i - 1).x + heading(i).x
      const alongY = heading(i - 1).y + heading(i).y
      const scale = (side * LINE_WIDTH) / 2 / (hypot(alongX, alongY) || 1)
      return { x: x - alongY * scale, y: y + alongX * scale }
    })
  return [...edge(1), ...edge(-1).toReversed()]
}

/** The solid of an object with no shape, or with several. A `Collider` needs some area, so a point gets a pixel's. */
function boxOrDot(width: number, height: number, oneWay: boolean): Solid {
  const x = (width || 1) / 2
  const y = (height || 1) / 2
  return { shape: 'rect', oneWay, minX: -x, minY: -y, maxX: x, maxY: y }
}
