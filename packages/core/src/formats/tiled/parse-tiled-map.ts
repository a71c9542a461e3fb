import type { Read } from '../../base/files/read.js'
import { LayerReader } from './layer-reader.js'
import { readProperties } from './read-properties.js'
import { readTileset } from './read-tileset.js'
import { TiledFiles } from './tiled-files.js'
import type { TiledLayer, TiledMap, TiledObject } from './tiled-map.js'

const MAX_TILESETS = 1024

/**
 * Parses a Tiled map, in XML or JSON. `read` is asked once for the map and for each tileset and template, by a path
 * joined to the containing file's. Rejects with a `PlaysetError` that names the file and layer at fault.
 */
export async function parseTiledMap(path: string, read: Read): Promise<TiledMap> {
  const files = new TiledFiles(read)
  const root = await files.open(path, 'map')
  const orientation = root.oneOf('orientation', ['orthogonal', 'isometric', 'staggered', 'hexagonal'])
  const references = root.list('tilesets')
  if (references.length > MAX_TILESETS) {
    throw root.error(
      'TILED_TOO_LARGE',
      `the map is over the limit of ${MAX_TILESETS} tilesets. Merge tilesets, or split the map.`,
    )
  }
  const tilesets = await Promise.all(references.map((entry) => readTileset(entry, files, orientation === 'isometric')))
  const map: TiledMap = {
    width: root.integer('width'),
    height: root.integer('height'),
    tileWidth: root.integer('tilewidth', undefined, 1),
    tileHeight: root.integer('tileheight', undefined, 1),
    infinite: root.flag('infinite'),
    orientation,
    renderOrder: root.oneOf('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']),
    staggerAxis: root.oneOf('staggeraxis', ['y', 'x']),
    staggerIndex: root.oneOf('staggerindex', ['odd', 'even']),
    hexSideLength: root.number('hexsidelength', 0),
    parallaxOrigin: root.point('parallaxoriginx', 'parallaxoriginy'),
    backgroundColor: root.color('backgroundcolor'),
    className: root.text('class'),
    properties: readProperties(root),
    tilesets: tilesets.toSorted((a, b) => a.firstGid - b.firstGid),
    layers: [],
  }
  map.layers = await new LayerReader(map, files).readLayers(root)
  numberObjects(map.layers)
  return map
}

/**
 * Gives a new id, above the highest in use, to each object that has none or shares one. Old files have no ids, and
 * merging two edits of a map can repeat one.
 */
function numberObjects(layers: readonly TiledLayer[]): void {
  const objects = objectsIn(layers)
  const taken = new Set([0])
  let last = objects.reduce((highest, { id }) => Math.max(highest, id), 0)
  for (const object of objects) {
    if (taken.has(object.id)) {
      last++
      object.id = last
    }
    taken.add(object.id)
  }
}

function objectsIn(layers: readonly TiledLayer[]): TiledObject[] {
  return layers.flatMap((layer) => {
    if (layer.type === 'group') return objectsIn(layer.layers)
    return layer.type === 'object' ? layer.objects : []
  })
}
