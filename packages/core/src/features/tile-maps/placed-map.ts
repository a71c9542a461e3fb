import {
  excerpt,
  Extents,
  fileError,
  listNames,
  type Entity,
  type ErrorCode,
  type PlaysetError,
  type World,
} from '../../engine.js'
import { GID_MASK, type TiledLayer, type TiledMap } from '../../formats.js'
import { planeOf } from './collider-props.js'
import { EditableLayer, keyOf, placeOf } from './editable-layer.js'
import { TileGrid } from './grid.js'
import { LAYER_SPACING, type LoadedMap, type MapLayer } from './loaded-map.js'
import { MapColliders, type SavedColliders } from './map-colliders.js'
import { extentOf, withCell } from './map-extent.js'
import { mapObjects, type MapObject } from './map-objects.js'
import type { MapTile } from './tile-access.js'
import type { MapCollision } from './tile-map.js'

/** A message lists at most this many layers. */
const MAX_LISTED = 40

type SavedEdit = [layer: number, x: number, y: number, cell: number]

/** A `PlacedMap` as a save holds it. Only an infinite map has an extent. */
export type SavedMap = [edits: SavedEdit[], colliders: SavedColliders, spawnedObjects: number[], extent?: number[]]

/** One entity's map: the shared file, with that entity's edits and colliders. */
export class PlacedMap implements LoadedMap {
  readonly grid: TileGrid
  readonly layers: readonly EditableLayer[]
  readonly colliders: MapColliders
  spawnedObjects: ReadonlySet<number> = new Set()
  /** The results of `getTile`, by stored cell value, so that it makes no garbage. */
  readonly knownTiles = new Map<number, MapTile>()
  /** The tile layers by path and by name. A path wins over a name, and of two with one name, the one at the back wins. */
  readonly #tileLayers = new Map<string, EditableLayer>()
  #objects: readonly MapObject[] | undefined

  constructor(
    private readonly world: World,
    readonly entity: Entity,
    readonly url: string,
    readonly map: TiledMap,
  ) {
    const leaves = leavesOf(map.layers, '')
    const lastOfObjects = leaves.findLastIndex(({ data }) => data.type === 'object')
    const ground = lastOfObjects < 0 ? leaves.length - 1 : lastOfObjects
    this.grid = new TileGrid(map)
    this.layers = leaves.map(({ data, path }, i) => new EditableLayer(data, path, (i - ground) * LAYER_SPACING))
    const frontFirst = this.layers.filter(({ data }) => data.type === 'tile').toReversed()
    for (const layer of frontFirst) this.#tileLayers.set(layer.data.name, layer)
    for (const layer of frontFirst) this.#tileLayers.set(layer.path, layer)
    this.colliders = new MapColliders(world, this)
    world.service(Extents).set(entity, extentOf(this.grid, this.layers))
  }

  get objects(): readonly MapObject[] {
    this.#objects ??= mapObjects(this.grid, this.layers, planeOf(this.world))
    return this.#objects
  }

  /** Throws if there is none by this name or path. */
  tileLayer(name: string): EditableLayer {
    const layer = this.#tileLayers.get(name)
    if (layer) return layer
    const known = this.layers.filter(({ data }) => data.type === 'tile')
    throw this.unknownLayer(name, 'tile', known)
  }

  /**
   * Sets a cell, with its colliders, and says whether that changed it. Throws, and changes nothing, if they do not fit.
   */
  write(layer: EditableLayer, x: number, y: number, cell: number): boolean {
    const before = layer.cellAt(x, y)
    if (!layer.write(x, y, cell)) return false
    try {
      this.colliders.update(layer, x, y, before)
    } catch (thrown) {
      layer.write(x, y, before)
      throw thrown
    }
    if (this.map.infinite && cell & GID_MASK) {
      const extents = this.world.service(Extents)
      extents.set(this.entity, withCell(extents.get(this.entity), this.grid, x, y))
    }
    return true
  }

  save(): SavedMap {
    const edits = this.layers.flatMap((layer, index) =>
      [...layer.edits]
        .toSorted(([a], [b]) => a - b)
        .map(([key, cell]): SavedEdit => {
          const { x, y } = placeOf(key)
          return [index, x, y, cell]
        }),
    )
    const saved: SavedMap = [edits, this.colliders.save(), [...this.spawnedObjects]]
    // An infinite map reaches as far as any tile that it has ever had.
    const { minX, minY, maxX, maxY } = this.world.service(Extents).get(this.entity)!
    if (this.map.infinite) saved.push([minX, minY, maxX, maxY])
    return saved
  }

  restore([edits, colliders, spawnedObjects, extent]: SavedMap, collide: MapCollision): void {
    const byLayer = this.layers.map(() => new Map<number, number>())
    for (const [index, x, y, cell] of edits) {
      if (this.layers[index]?.data.type === 'tile') byLayer[index].set(keyOf(x, y), cell)
    }
    this.layers.forEach((layer, index) => layer.replaceEdits(byLayer[index]))
    this.colliders.restore(colliders, collide)
    this.setSpawnedObjects(spawnedObjects)
    if (!extent) return
    const [minX, minY, maxX, maxY] = extent
    this.world.service(Extents).set(this.entity, { minX, minY, maxX, maxY })
  }

  /** Records which objects have become entities, and says whether that is a change. */
  setSpawnedObjects(ids: readonly number[]): boolean {
    if (ids.length === this.spawnedObjects.size && ids.every((id) => this.spawnedObjects.has(id))) return false
    this.spawnedObjects = new Set(ids)
    return true
  }

  dispose(): void {
    this.world.service(Extents).delete(this.entity)
    this.colliders.clear()
  }

  /** An error that names the file, the entity and perhaps a layer. */
  error(code: ErrorCode, problem: string, layer?: MapLayer): PlaysetError {
    const { entity } = this
    const where = `${layer ? `in layer ${excerpt(layer.path)} ` : ''}on ${this.world.describe(entity)}`
    return fileError(code, { file: this.url }, `${where}, ${problem}`, { entity })
  }

  /** The error for a name that matches none of the `known` layers. */
  unknownLayer(name: string, kind: string, known: readonly MapLayer[]): PlaysetError {
    const names = known.map(({ path }) => JSON.stringify(path))
    const fix = known.length > 0 ? `Use one of ${listNames(names, MAX_LISTED)}` : 'Add one in Tiled'
    return this.error('UNKNOWN_MAP_LAYER', `there is no ${kind} layer ${excerpt(String(name))}. ${fix}.`)
  }
}

/** The layers that are no groups, back to front. */
function leavesOf(layers: readonly TiledLayer[], prefix: string): Pick<MapLayer, 'data' | 'path'>[] {
  return layers.flatMap((layer) =>
    layer.type === 'group'
      ? leavesOf(layer.layers, `${prefix}${layer.name}/`)
      : [{ data: layer, path: prefix + layer.name }],
  )
}
