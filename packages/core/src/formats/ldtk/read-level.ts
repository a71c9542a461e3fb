import { excerpt } from '../../base/files/file-error.js'
import { resolvePath } from '../../base/files/paths.js'
import type { Fields } from '../tiled/fields.js'
import { MAX_CELLS } from '../tiled/gids.js'
import { plainLayer, plainMap, plainObjectLayer } from '../tiled/plain-parts.js'
import type { TiledAppearance, TiledImageLayer, TiledLayer, TiledMap, TiledTileset } from '../tiled/tiled-map.js'
import type { Definitions } from './definitions.js'
import { EntityPictures } from './entity-pictures.js'
import { checkCount, MAX_PIXELS, readNumbers } from './ldtk-file.js'
import type { LdtkLevel } from './list-levels.js'
import { readEntities } from './read-entities.js'
import { readTileLayer } from './read-tile-layer.js'

const MAX_LAYERS = 1024

/** A level with its layers as a map. Its tilesets are those that its layers use, with the gids they have in every level. */
export function readLevel(record: Fields, level: LdtkLevel, definitions: Definitions): TiledMap {
  // LDtk lists layers front to back.
  const instances = record
    .list('layerInstances')
    .map((layer) => layer.at(`${record.where}, layer ${excerpt(layer.text('__identifier'))}`))
    .toReversed()
  checkCount(record, instances.length, MAX_LAYERS, 'layers')
  const cellCount = instances.reduce((count, layer) => count + layer.integer('__cWid') * layer.integer('__cHei'), 0)
  checkCount(record, cellCount, MAX_CELLS, 'cells in all layers')

  const pictures = new EntityPictures(definitions)
  const ids = new Set<number>()
  const tilesets = new Set<TiledTileset>()
  const layers = instances.map((layer): TiledLayer => {
    const name = layer.text('__identifier')
    const definition = definitions.layers.get(layer.integer('layerDefUid', 0)) ?? layer.nested({})
    const appearance = readAppearance(layer, definition, level)
    if (layer.oneOf('__type', ['Tiles', 'AutoLayer', 'IntGrid', 'Entities']) === 'Entities') {
      const grid = { size: layer.integer('__gridSize', undefined, 1, MAX_PIXELS), offset: appearance.offset }
      return plainObjectLayer(name, readEntities(layer, { definitions, grid, pictures, ids }), appearance)
    }
    // Before LDtk 0.6 only the definition named the tileset.
    const uid = layer.raw('__tilesetDefUid') ?? definition.raw('tilesetDefUid') ?? definition.raw('autoTilesetDefUid')
    const tileset = definitions.tilesets.get(uid as number)
    if (tileset) tilesets.add(tileset)
    const source = definitions.layers.get(definition.raw('autoSourceLayerDefUid') as number)?.text('identifier')
    return readTileLayer(layer, { definition, tileset, source, appearance })
  })

  const sides = layers.flatMap((layer) => (layer.type === 'tile' ? layer.grid!.tileWidth : []))
  const side = sides.length === 0 || sides.includes(definitions.gridSize) ? definitions.gridSize : sides[0]
  return plainMap({
    width: Math.ceil(level.width / side),
    height: Math.ceil(level.height / side),
    tileWidth: side,
    tileHeight: side,
    pixelSize: { x: level.width, y: level.height },
    parallaxOrigin: { x: level.width / 2, y: level.height / 2 },
    backgroundColor: record.color('__bgColor'),
    properties: level.properties,
    tilesets: [...tilesets, pictures.tileset]
      .filter(({ tileCount }) => tileCount > 0)
      .toSorted((a, b) => a.firstGid - b.firstGid),
    layers: [...readBackground(record, level, definitions), ...layers],
  })
}

/** A layer with a parallax factor is in place when the view is on the level's centre. By default it is scaled about that. */
function readAppearance(layer: Fields, definition: Fields, level: LdtkLevel): Omit<TiledAppearance, 'tint'> {
  const factor = definition.point('parallaxFactorX', 'parallaxFactorY')
  const offset = layer.point('__pxTotalOffsetX', '__pxTotalOffsetY')
  const appearance = {
    visible: layer.flag('visible', true),
    opacity: layer.number('__opacity', 1),
    offset,
    parallax: { x: 1 - factor.x, y: 1 - factor.y },
  }
  if ((factor.x === 0 && factor.y === 0) || !definition.flag('parallaxScaling', true)) return appearance
  // The editor takes the scale of both axes from the horizontal factor.
  const scale = Math.max(0.01, 1 - factor.x)
  const x = offset.x * scale + (factor.x * level.width) / 2
  const y = offset.y * scale + (factor.y * level.height) / 2
  return { ...appearance, drawn: { scale: { x: scale, y: scale }, offset: { x, y } } }
}

/** The level's background image as a layer, if it has one. */
function readBackground(record: Fields, level: LdtkLevel, { file }: Definitions): TiledImageLayer[] {
  if (!record.text('bgRelPath') || !record.has('__bgPos')) return []
  const position = record.child('__bgPos')
  const [left, top] = readNumbers(position, 'topLeftPx', 2)
  const [scaleX, scaleY] = readNumbers(position, 'scale', 2)
  const [x, y, width, height] = readNumbers(position, 'cropRect', 4)
  if (!(scaleX > 0 && scaleY > 0)) throw position.wrongValue('scale', 'above 0')
  const repeats = record.text('bgPos') === 'Repeat'
  const offset = { x: left - x * scaleX, y: top - y * scaleY }
  return [
    {
      type: 'image',
      ...plainLayer('Background image', { offset, drawn: { scale: { x: scaleX, y: scaleY }, offset } }),
      image: { path: resolvePath(file, record.text('bgRelPath')), width: 0, height: 0, transparentColor: null },
      repeatX: repeats,
      repeatY: repeats,
      crop: repeats
        ? { x: 0 - offset.x, y: 0 - offset.y, width: level.width, height: level.height }
        : { x, y, width, height },
    },
  ]
}
