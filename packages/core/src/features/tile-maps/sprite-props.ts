import type { TiledAppearance, TiledObject, TiledPicture } from '../../formats.js'
import type { SpriteClips, SpriteGrid } from '../sprites/index.js'
import { FLIP_X, FLIP_Y, findTile, placeObject, withPicture, type GridTile } from './grid-tiles.js'
import type { TileGrid } from './grid.js'

/** An animation is played in equal steps. Past this many, the lengths of its frames are rounded. */
const MAX_STEPS = 1024

/** The props of a `Sprite` that shows a tile object's tile. */
export interface MapSpriteProps {
  /** The URL of the tile's image, or of its tileset's. */
  readonly src: string
  /** Cuts the tile out of that image. `null` where it is the whole image. */
  readonly grid: SpriteGrid | null
  /** The tile's number in the grid. `null` for one that is animated. */
  readonly frame: number | null
  /** An animated tile has the clip `tile`, unless each of its frames is an image of its own. */
  readonly clips: SpriteClips
  /** For an entity of LDtk, whose tile need not be centred on it. */
  readonly anchor?: readonly [x: number, y: number]
  /** Whether the object is mirrored left to right. */
  readonly flipX: boolean
  /** Whether the object is mirrored top to bottom. */
  readonly flipY: boolean
  /** That of its layer. */
  readonly tint: string
  /** Its own, times that of its layer. */
  readonly opacity: number
  /** False if it, or its layer, is hidden in Tiled. */
  readonly visible: boolean
}

interface ObjectPicture {
  readonly sprite: MapSpriteProps | undefined
  readonly spriteScale: readonly [x: number, y: number, z: number]
}

/** How a sprite at an object's centre shows what the map draws for it. */
export function pictureOf(grid: TileGrid, given: TiledObject, layer: TiledAppearance): ObjectPicture {
  const picture = given.entity?.picture
  const object = picture ? withPicture(given, picture) : given
  const tile = object.shape === 'tile' && findTile(grid.map, object.gid)
  if (!tile) return { sprite: undefined, spriteScale: [1, 1, 1] }
  const { a, d } = placeObject(grid, tile, { ...object, rotation: 0 })
  const sprite = {
    src: tile.image.path,
    ...framesOf(tile),
    ...(picture && { anchor: anchorOf(picture, given) }),
    flipX: (object.flags & FLIP_X) !== 0,
    flipY: (object.flags & FLIP_Y) !== 0,
    tint: layer.tint.slice(0, 7),
    opacity: (object.opacity * layer.opacity * parseInt(layer.tint.slice(7), 16)) / 255,
    visible: object.visible && layer.visible,
  }
  return { sprite, spriteScale: [Math.abs(a), Math.abs(d), 1] }
}

/** The point of a picture that lies on its object's centre. */
function anchorOf(picture: TiledPicture, { x, y, width, height }: TiledObject): [x: number, y: number] {
  return [(x + width / 2 - picture.x) / picture.width, 1 - (y + height / 2 - picture.y) / picture.height]
}

function framesOf(tile: GridTile): Pick<MapSpriteProps, 'grid' | 'frame' | 'clips'> {
  const { tileset, image, data, id, x, y, width, height } = tile
  if (image !== tileset.image) {
    const isWhole = x === 0 && y === 0 && width === image.width && height === image.height
    return { grid: isWhole ? null : { left: x, top: y, width, height, columns: 1, rows: 1 }, frame: 0, clips: {} }
  }
  // Tiled needs no margin at the right and bottom, so it is given as a start.
  const { margin, spacing, columns } = tileset
  const grid = { left: margin, top: margin, width, height, spacing, ...(columns > 0 && { columns }) }
  const animation = data?.animation.filter(({ duration }) => duration >= 1) ?? []
  if (animation.length === 0) return { grid, frame: data?.animation[0]?.id ?? id, clips: {} }
  const durations = animation.map(({ duration }) => Math.round(duration))
  const total = durations.reduce((sum, duration) => sum + duration)
  const step = Math.max(durations.reduce(commonDivisor), total / MAX_STEPS)
  const frames = animation.flatMap((frame, i) => Array<number>(Math.round(durations[i] / step) || 1).fill(frame.id))
  return { grid, frame: null, clips: { tile: { frames, fps: 1000 / step } } }
}

function commonDivisor(a: number, b: number): number {
  return b > 0 ? commonDivisor(b, a % b) : a
}
