import type { Fields } from '../tiled/fields.js'
import { plainTile, plainTileset } from '../tiled/plain-parts.js'
import type { TiledImage, TiledPicture, TiledPoint, TiledTileset } from '../tiled/tiled-map.js'
import type { Definitions } from './definitions.js'
import { readNumbers } from './ldtk-file.js'

/** Once the entities of a level have this many pieces, a tile that would repeat is stretched. */
const MAX_PIECES = 2 ** 18

interface Box extends TiledPoint {
  width: number
  height: number
}

/** Along one axis: `length` pixels of the image from `from`, drawn `size` long at `at`. */
interface Span {
  readonly from: number
  readonly length: number
  readonly at: number
  readonly size: number
}

/** Works out how the editor draws the tile of each entity, and collects the parts of images that this takes. */
export class EntityPictures {
  /** A collection with a tile for each part. */
  readonly tileset: TiledTileset
  readonly #ids = new Map<string, number>()
  #pieceCount = 0

  constructor(private readonly definitions: Definitions) {
    this.tileset = plainTileset({ firstGid: definitions.nextGid, name: 'Entity pictures', tileWidth: 0, tileHeight: 0 })
  }

  of(
    entity: Fields,
    definition: Fields,
    box: Box,
    pivot: TiledPoint,
  ): { picture: TiledPicture | null; pieces: TiledPicture[] } {
    const tile = entity.child('__tile')
    const image = this.definitions.tilesets.get(tile.raw('tilesetUid') as number)?.image
    if (!image?.path) return { picture: null, pieces: [] }
    // Before LDtk 1.0 the rectangle was one list.
    const [x, y, width, height] = readNumbers(
      tile,
      'srcRect',
      4,
      ['x', 'y', 'w', 'h'].map((key) => tile.number(key, 0)),
    )
    if (!(width >= 1 && height >= 1 && box.width > 0 && box.height > 0)) return { picture: null, pieces: [] }
    const across = { from: x, length: width, at: box.x, size: box.width }
    const down = { from: y, length: height, at: box.y, size: box.height }
    const mode = definition.text('tileRenderMode')
    const scale = scaleOf(mode, box.width / width, box.height / height)
    const crops = mode !== 'FullSizeUncropped'
    const picture = scale
      ? this.#picture(image, scaled(across, scale, pivot.x, crops), scaled(down, scale, pivot.y, crops))
      : this.#picture(image, across, down)
    if (mode !== 'Repeat' && mode !== 'NineSlice') return { picture, pieces: [picture] }

    const borders = mode === 'NineSlice' ? readNumbers(definition, 'nineSliceBorders', 0, []) : []
    const [top = 0, right = 0, bottom = 0, left = 0] = borders
    const columns = repeated(across, left, right)
    const rows = repeated(down, top, bottom)
    const count = columns.length * rows.length
    if (count === 0 || this.#pieceCount + count > MAX_PIECES) return { picture, pieces: [picture] }
    this.#pieceCount += count
    return { picture, pieces: rows.flatMap((row) => columns.map((column) => this.#picture(image, column, row))) }
  }

  #picture(image: TiledImage, across: Span, down: Span): TiledPicture {
    const { tileset } = this
    const region = { x: across.from, y: down.from, width: across.length, height: down.length }
    const key = `${Object.values(region).join()} ${image.path}`
    const id = this.#ids.get(key) ?? this.#ids.size
    if (!this.#ids.has(key)) {
      this.#ids.set(key, id)
      tileset.tiles.set(id, plainTile({ id, image, region }))
      tileset.tileCount++
    }
    return { gid: tileset.firstGid + id, x: across.at, y: down.at, width: across.size, height: down.size }
  }
}

/** The scale of a tile that keeps its proportions, given those at which it would fill each side of its entity. */
function scaleOf(mode: string, across: number, down: number): number | undefined {
  if (mode === 'FitInside') return Math.min(across, down)
  if (mode === 'Cover') return Math.max(across, down)
  return mode.startsWith('FullSize') || mode === 'Crop' ? 1 : undefined
}

/** A tile at a scale, with its pivot on the entity's. With `crops`, it is cut to whole pixels that fit in the entity. */
function scaled({ from, length, at, size }: Span, scale: number, pivot: number, crops: boolean): Span {
  const shown = crops ? Math.max(1, Math.min(length, Math.round(size / scale))) : length
  const drawn = crops ? Math.min(size, shown * scale) : shown * scale
  return {
    from: from + Math.round((length - shown) * pivot),
    length: shown,
    at: at + (size - drawn) * pivot,
    size: drawn,
  }
}

/** Both borders at their own size, and the middle repeated between them. None if they do not fit. */
function repeated({ from, length, at, size }: Span, before: number, after: number): Span[] {
  const step = length - before - after
  const room = size - before - after
  if (before < 0 || after < 0 || step < 1 || room < 0 || room / step > 1024) return []
  const part = (source: number, target: number, pixels: number): Span => ({
    from: from + source,
    length: pixels,
    at: at + target,
    size: pixels,
  })
  const middle = Array.from({ length: Math.ceil(room / step) }, (_, i) =>
    part(before, before + i * step, Math.min(step, room - i * step)),
  )
  return [part(0, 0, before), ...middle, part(length - after, size - after, after)].filter((span) => span.length > 0)
}
