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
import { specificityOf } from './collision-rules.js'
import { EditableLayer, keyOf, placeOf } from './editable-layer.js'
import { TileGrid } from './grid.js'
import { LAYER_SPACING, type LoadedMap, type MapLayer } from './loaded-map.js'
import type { MapFile } from './map-asset.js'
import { MapColliders } from './map-colliders.js'
import { extentOf, withCell } from './map-extent.js'
import { mapObjects, type MapObject } from './map-objects.js'
import { fitToFile, type SavedEdit, type SavedMap, type SavedSource } from './saved-map.js'
import type { MapCollision } from './tile-map.js'

/** A message lists at most this many layers. */
const MAX_LISTED = 40

/** One entity's map: the shared file, with that entity's edits and colliders. */
export class PlacedMap implements LoadedMap {
  readonly map: TiledMap
  readonly grid: TileGrid
  readonly layers: readonly EditableLayer[]
  readonly colliders: MapColliders
  spawnedObjects: ReadonlySet<number> = new Set()
  hiddenLayers: ReadonlySet<MapLayer> = new Set()
  /** The tile layers by path and by name. A path wins over a name, and of two with one name, the one at the back wins. */
  readonly #tileLayers = new Map<string, EditableLayer>()
  #objects: readonly MapObject[] | undefined

  constructor(
    private readonly world: World,
    readonly entity: Entity,
    readonly url: string,
    /** Tells it from the entity's other maps: it has the level too, or the checksum of an array. */
    readonly key: string,
    readonly file: MapFile,
  ) {
    const { map } = file
    this.map = map
    const leaves = leavesOf(map.layers, '')
    const lastOfObjects = leaves.findLastIndex(({ data }) => data.type === 'object')
    const ground = lastOfObjects < 0 ? leaves.length - 1 : lastOfObjects
    this.grid = new TileGrid(map)
    this.layers = leaves.map(
      ({ data, path }, i) => new EditableLayer(data, path, (i - ground) * LAYER_SPACING, this.grid),
    )
    const frontFirst = this.layers.filter(({ data }) => data.type === 'tile').toReversed()
    for (const layer of frontFirst) this.#tileLayers.set(layer.data.name, layer)
    for (const layer of frontFirst) this.#tileLayers.set(layer.path, layer)
    this.colliders = new MapColliders(world, this)
    world.service(Extents).set(entity, extentOf(this.grid))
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
    const isChanged = layer.write(x, y, cell)
    try {
      if (isChanged) this.colliders.update(layer, x, y, before)
    } catch (thrown) {
      layer.write(x, y, before)
      throw thrown
    }
    layer.written.add(keyOf(x, y))
    if (isChanged) this.#extendTo(x, y, cell)
    return isChanged
  }

  #extendTo(x: number, y: number, cell: number): void {
    if (!this.map.infinite || !(cell & GID_MASK)) return
    const extents = this.world.service(Extents)
    extents.set(this.entity, withCell(extents.get(this.entity), this.grid, x, y))
  }

  /** Hides the layers that these names or paths stand for, and no others. A name that fits none is reported. */
  hide(names: readonly string[]): void {
    const named = names.map((name) => this.layers.filter((layer) => specificityOf(name, layer) >= 0))
    named.forEach((layers, i) => {
      if (layers.length === 0) this.world.report(this.unknownLayer(names[i], 'such', this.layers))
    })
    this.hiddenLayers = new Set(named.flat())
  }

  save(): SavedMap {
    const { map, layers } = this
    // An infinite map reaches as far as any tile that it has ever had.
    const { minX, minY, maxX, maxY } = this.world.service(Extents).get(this.entity)!
    const source: SavedSource = [
      this.file.checksum,
      this.colliders.collide ?? '',
      layers.map(({ path, data: { combined } }) => [path, combined.offset.x, combined.offset.y]),
      map.tilesets.map(({ name, firstGid }) => [name, firstGid]),
      this.#cells((layer) => [...layer.written].filter((key) => !layer.edits.has(key))),
    ]
    const edits = this.#cells((layer) => [...layer.edits.keys()])
    return [edits, this.colliders.save(), [], map.infinite ? [minX, minY, maxX, maxY] : undefined, source]
  }

  #cells(keysOf: (layer: EditableLayer) => number[]): SavedEdit[] {
    return this.layers.flatMap((layer, index) =>
      keysOf(layer)
        .toSorted((a, b) => a - b)
        .map((key): SavedEdit => {
          const { x, y } = placeOf(key)
          return [index, x, y, layer.cellAt(x, y)]
        }),
    )
  }

  /** Makes and destroys colliders only if the file or `collide` is not what it was when saved. */
  restore(saved: SavedMap, collide: MapCollision): void {
    const { world, entity, layers } = this
    const [savedEdits, savedColliders, , extent, source] = saved
    const [checksum, savedCollide, , , rewritten = []] = source ?? []
    const isOtherFile = source !== undefined && checksum !== this.file.checksum
    const { edits, colliders } = isOtherFile
      ? fitToFile(saved, source, layers)
      : { edits: [...savedEdits, ...rewritten], colliders: savedColliders }
    const byLayer = layers.map(() => new Map<number, number>())
    const usable = edits.filter(([index]) => layers[index]?.data.type === 'tile')
    for (const [index, x, y, cell] of usable) byLayer[index].set(keyOf(x, y), cell)
    layers.forEach((layer, index) => layer.replaceEdits(byLayer[index]))
    this.colliders.restore(colliders, collide)
    if (isOtherFile || savedCollide !== this.colliders.collide) this.colliders.build(collide, { revives: false })
    if (isOtherFile) {
      world.service(Extents).set(entity, extentOf(this.grid))
      for (const [, x, y, cell] of usable) this.#extendTo(x, y, cell)
    } else if (extent) {
      const [minX, minY, maxX, maxY] = extent
      world.service(Extents).set(entity, { minX, minY, maxX, maxY })
    }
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
    const level = this.file.level ? `in level ${excerpt(this.file.level.name)} ` : ''
    return fileError(code, { file: this.url || 'A map from an array' }, `${level}${where}, ${problem}`, {
      entity,
      url: this.url || undefined,
    })
  }

  /** The error for a name that matches none of the `known` layers. */
  unknownLayer(name: string, kind: string, known: readonly MapLayer[]): PlaysetError {
    const names = known.map(({ path }) => JSON.stringify(path))
    const fix = known.length > 0 ? `Use one of ${listNames(names, MAX_LISTED)}` : 'Add one to the map'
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
