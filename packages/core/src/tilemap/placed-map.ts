import type { TiledLayer, TiledMap } from '../tiled/tiled-map.js'
import { EditableLayer } from './editable-layer.js'
import { LAYER_SPACING, type LoadedMap, type MapLayer } from './loaded-map.js'

/** One entity's map. */
export class PlacedMap implements LoadedMap {
  readonly layers: readonly EditableLayer[]
  claimedObjects: ReadonlySet<number> = new Set()

  constructor(
    readonly url: string,
    readonly map: TiledMap,
  ) {
    const leaves = leavesOf(map.layers, '')
    const lastOfObjects = leaves.findLastIndex(([data]) => data.type === 'object')
    const ground = lastOfObjects < 0 ? leaves.length - 1 : lastOfObjects
    this.layers = leaves.map(([data, path], i) => new EditableLayer(data, path, (i - ground) * LAYER_SPACING))
  }
}

function leavesOf(layers: readonly TiledLayer[], prefix: string): [MapLayer['data'], string][] {
  return layers.flatMap((layer) =>
    layer.type === 'group' ? leavesOf(layer.layers, `${prefix}${layer.name}/`) : [[layer, prefix + layer.name]],
  )
}
