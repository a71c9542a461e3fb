import { excerpt } from '../../base/files/file-error.js'
import { MAX_DEPTH, type Fields } from './fields.js'
import { CELL_LIMIT, GID_MASK, MAX_CELLS, tilesetOf } from './gids.js'
import { cellsOf } from './plain-parts.js'
import { cellReaderFor } from './read-cells.js'
import { readObjects, type TileReference } from './read-objects.js'
import { readProperties } from './read-properties.js'
import { readImage, readTileset } from './read-tileset.js'
import type { TiledFiles } from './tiled-files.js'
import type { TiledAppearance, TiledChunk, TiledLayer, TiledLayerBase, TiledMap, TiledTileset } from './tiled-map.js'

const MIN_COORDINATE = -(2 ** 31)
/** Bounds the memory spent on remembering which gids are valid. */
const MAX_CHECKED_GIDS = 2 ** 16

/** Reads the layers of one map, adding to its tilesets any that only a template names. */
export class LayerReader {
  private readonly map: TiledMap
  private readonly files: TiledFiles
  /** The tilesets that the map's own gids may use. */
  private readonly declared: TiledTileset[]
  private readonly checkedGids = new Set([0])
  private cellCount = 0

  constructor(map: TiledMap, files: TiledFiles) {
    this.map = map
    this.files = files
    this.declared = [...map.tilesets]
  }

  /** Reads the layers of the map or of a group. `groups` are the groups that contain them, outermost first. */
  async readLayers(parent: Fields, groups: TiledLayerBase[] = []): Promise<TiledLayer[]> {
    if (groups.length > MAX_DEPTH) {
      throw parent.error(
        'TILED_TOO_LARGE',
        `groups nest over the limit of ${MAX_DEPTH} deep. Move the layers into fewer groups.`,
      )
    }
    const layers = []
    for (const record of parent.list('layers')) {
      const path = [...groups.map(({ name }) => name), record.text('name')].map(excerpt).join(' > ')
      layers.push(await this.readLayer(record.at(`layer ${path}`), groups))
    }
    return layers
  }

  private async readLayer(record: Fields, groups: TiledLayerBase[]): Promise<TiledLayer> {
    const own: TiledAppearance = {
      visible: record.flag('visible', true),
      opacity: record.number('opacity', 1),
      tint: record.color('tintcolor') ?? '#ffffffff',
      offset: record.point('offsetx', 'offsety'),
      parallax: record.point('parallaxx', 'parallaxy', 1),
    }
    const base: TiledLayerBase = {
      id: record.integer('id', 0),
      name: record.text('name'),
      className: record.text('class'),
      properties: readProperties(record),
      ...own,
      combined: groups.length ? combine(groups.at(-1)!.combined, own) : own,
    }
    switch (record.oneOf('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group'])) {
      case 'tilelayer': {
        const chunks = await this.readChunks(record)
        return { type: 'tile', ...base, chunks, tiles: () => cellsOf(chunks) }
      }
      case 'objectgroup': {
        const objects = await readObjects(record, this.files, this.findTile.bind(this))
        return { type: 'object', ...base, drawOrder: record.oneOf('draworder', ['topdown', 'index']), objects }
      }
      case 'imagelayer':
        return {
          type: 'image',
          ...base,
          image: readImage(record),
          repeatX: record.flag('repeatx'),
          repeatY: record.flag('repeaty'),
        }
      case 'group':
        return { type: 'group', ...base, layers: await this.readLayers(record, [...groups, base]) }
    }
  }

  private async readChunks(layer: Fields): Promise<TiledChunk[]> {
    const readCells = await cellReaderFor(layer)
    const data = layer.raw('data') ?? ''
    const isChunked = layer.has('chunks') || (this.map.infinite && typeof data === 'string' && !data.trim())
    return (isChunked ? layer.list('chunks') : [layer]).map((record) => {
      const x = record.integer('x', 0, MIN_COORDINATE)
      const y = record.integer('y', 0, MIN_COORDINATE)
      const width = record.integer('width', this.map.width)
      const height = record.integer('height', this.map.height)
      this.cellCount += width * height
      if (this.cellCount > MAX_CELLS) {
        throw layer.error(
          'TILED_TOO_LARGE',
          `the map is over the limit of ${MAX_CELLS} cells in all layers. Split it into several maps.`,
        )
      }
      if (Math.max(-x, -y, x + width, y + height) >= CELL_LIMIT) {
        throw layer.error(
          'TILED_TOO_LARGE',
          `the cells at (${x}, ${y}) are over the limit of ±${CELL_LIMIT - 1}. Move them nearer to (0, 0).`,
        )
      }
      const cells = readCells(record, width * height)
      this.checkGids(cells, layer)
      return { x, y, width, height, cells }
    })
  }

  private checkGids(cells: Uint32Array, layer: Fields): void {
    for (let index = 0; index < cells.length; index++) {
      const gid = cells[index] & GID_MASK
      if (this.checkedGids.has(gid)) continue
      tilesetOf(this.declared, gid, layer)
      if (this.checkedGids.size < MAX_CHECKED_GIDS) this.checkedGids.add(gid)
    }
  }

  private async findTile(gid: number, referrer: Fields, template: Fields | undefined): Promise<TileReference> {
    if (!template) {
      const tileset = tilesetOf(this.declared, gid, referrer)
      return { tileset, id: gid - tileset.firstGid }
    }
    const reference = template.child('tileset').at(`template of ${referrer.where} in ${referrer.file}`)
    const tileset = await this.templateTileset(reference)
    // A template numbers its tileset's tiles from a first gid of its own. This throws if the tile does not exist.
    const firstGid = reference.integer('firstgid', 1)
    tilesetOf([{ ...tileset, firstGid }], gid, reference)
    return { tileset, id: gid - firstGid }
  }

  /** The tileset that a template names. It is added to the map's if the map does not have it. */
  private async templateTileset(reference: Fields): Promise<TiledTileset> {
    const { tilesets, orientation } = this.map
    const path = reference.path('source')
    if (!path)
      throw reference.error('TILED_UNKNOWN_GID', 'the template has a gid but no tileset. Save it again from Tiled.')
    const known = tilesets.find(({ source }) => source === path)
    if (known) return known
    const tileset = await readTileset(reference, this.files, orientation === 'isometric')
    tileset.firstGid = tilesets.length ? gidAfter(tilesets.at(-1)!) : 1
    tilesets.push(tileset)
    return tileset
  }
}

/** The first gid that is free after a tileset's. */
function gidAfter({ firstGid, tileCount, tiles }: TiledTileset): number {
  // An old tileset may not say how many tiles it has, so ample room is left for them.
  let count = tileCount || 2 ** 20
  for (const id of tiles.keys()) count = Math.max(count, id + 1)
  return firstGid + count
}

/** Multiplies two `#rrggbbaa` colours, channel by channel. */
function multiplyColors(a: string, b: string): string {
  return a.replace(/\w\w/g, (channel, at: number) => {
    const product = (parseInt(channel, 16) * parseInt(b.slice(at, at + 2), 16)) / 255
    return Math.round(product).toString(16).padStart(2, '0')
  })
}

function combine(group: TiledAppearance, own: TiledAppearance): TiledAppearance {
  return {
    visible: group.visible && own.visible,
    opacity: group.opacity * own.opacity,
    tint: multiplyColors(group.tint, own.tint),
    offset: { x: group.offset.x + own.offset.x, y: group.offset.y + own.offset.y },
    parallax: { x: group.parallax.x * own.parallax.x, y: group.parallax.y * own.parallax.y },
  }
}
