import { excerpt } from '../../base/files/file-error.js'
import type { Fields } from './fields.js'
import { GID_MASK } from './gids.js'
import { classOf, readObjects } from './read-objects.js'
import { readProperties } from './read-properties.js'
import type { TiledFiles } from './tiled-files.js'
import type { TiledImage, TiledTile, TiledTileset } from './tiled-map.js'

/** Reads the tileset that a map or a template embeds or refers to. */
export async function readTileset(reference: Fields, files: TiledFiles, isIsometric: boolean): Promise<TiledTileset> {
  const source = reference.path('source')
  const root = source ? await files.open(source, 'tileset', reference) : reference
  const record = root.at(`tileset ${excerpt(root.text('name'))}`)
  const image = readImage(record)
  const tileWidth = record.integer('tilewidth', undefined, image ? 1 : 0)
  const tileHeight = record.integer('tileheight', undefined, image ? 1 : 0)
  const margin = record.integer('margin', 0)
  const spacing = record.integer('spacing', 0)
  const tilesAlong = (length: number, tile: number): number =>
    Math.max(0, Math.floor((length - margin + spacing) / (tile + spacing)))
  const columns = record.integer('columns', 0) || (image ? tilesAlong(image.width, tileWidth) : 0)
  const tiles = new Map<number, TiledTile>()
  for (const entry of record.list('tiles')) {
    const id = entry.integer('id', undefined, 0, GID_MASK)
    tiles.set(id, await readTile(entry.at(`${record.where}, tile ${id}`), id, files))
  }
  const grid = record.child('grid')
  const alignment = record.oneOf('objectalignment', [
    'unspecified',
    'topleft',
    'top',
    'topright',
    'left',
    'center',
    'right',
    'bottomleft',
    'bottom',
    'bottomright',
  ])
  const usualAlignment = isIsometric ? 'bottom' : 'bottomleft'
  return {
    firstGid: reference.integer('firstgid', 1, 1, GID_MASK),
    name: record.text('name'),
    source,
    image,
    tileWidth,
    tileHeight,
    tileCount: record.integer('tilecount', 0) || (image ? columns * tilesAlong(image.height, tileHeight) : tiles.size),
    columns,
    margin,
    spacing,
    tileOffset: record.child('tileoffset').point('x', 'y'),
    objectAlignment: alignment === 'unspecified' ? usualAlignment : alignment,
    tileRenderSize: record.oneOf('tilerendersize', ['tile', 'grid']),
    fillMode: record.oneOf('fillmode', ['stretch', 'preserve-aspect-fit']),
    grid: {
      orientation: grid.oneOf('orientation', ['orthogonal', 'isometric']),
      width: grid.number('width', tileWidth),
      height: grid.number('height', tileHeight),
    },
    className: record.text('class'),
    properties: readProperties(record),
    tiles,
  }
}

/** The image of a tileset, a tile or an image layer. */
export function readImage(owner: Fields): TiledImage | null {
  const path = owner.path('image')
  if (!path) return null
  const width = owner.integer('imagewidth', 0)
  const height = owner.integer('imageheight', 0)
  return { path, width, height, transparentColor: owner.color('transparentcolor') }
}

async function readTile(record: Fields, id: number, files: TiledFiles): Promise<TiledTile> {
  const image = readImage(record)
  return {
    id,
    className: classOf(record),
    properties: readProperties(record),
    image,
    region: image && {
      ...record.point('x', 'y'),
      width: record.integer('width', image.width),
      height: record.integer('height', image.height),
    },
    animation: record
      .list('animation')
      .map((frame) => ({ id: frame.integer('tileid'), duration: frame.integer('duration') })),
    shapes: await readObjects(record.child('objectgroup'), files),
  }
}
