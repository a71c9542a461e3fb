import { afterLoads, Extents, type Asset, type Component, type Entity, type World } from '../../engine.js'
import type { LoadedMap } from './loaded-map.js'
import { mapAsset, type MapFile } from './map-asset.js'
import { PlacedMap } from './placed-map.js'
import type { SavedMap } from './saved-map.js'
import type { TileMapSchema } from './tile-map.js'

/** One entity's use of a map file. */
interface MapEntry {
  readonly src: string
  readonly file: Asset<MapFile>
  /** What a restore gave it, kept until the map is placed. */
  saved?: SavedMap | undefined
  placed?: PlacedMap | undefined
}

/** The maps as a save holds them. `state` is `null` for one that was still waiting to be placed. */
export type SavedMaps = [entity: Entity, src: string, state: SavedMap | null][]

/** Presentation entities have negative numbers, and saves leave them out. */
const isSimulated = (entity: Entity): boolean => entity > 0

/** Loads the file of each `TileMap`, places it on its entity, and saves and restores the result. */
export class WorldMaps {
  readonly #entries = new Map<Entity, MapEntry>()
  /** The entities whose maps have yet to be placed, in the order they asked, each with a function that cancels that. */
  readonly #waiting = new Map<Entity, () => void>()

  constructor(
    private readonly world: World,
    private readonly component: Component<TileMapSchema>,
  ) {}

  /** Like `placedOn`, by entity index. */
  loadedAt(entityIndex: number): LoadedMap | undefined {
    return this.placedOn(this.world.entities.at[entityIndex])
  }

  /** `undefined` while the map loads, and if it failed to. */
  placedOn(entity: Entity): PlacedMap | undefined {
    return this.#entries.get(entity)?.placed
  }

  /** Replaces an entity's map with the one that its `src` names. */
  load(entity: Entity): void {
    const { src } = this.world.get(entity, this.component)
    // The new file is taken before the old is released, in case they are the same.
    const entry = src ? this.#open(src) : undefined
    this.unload(entity)
    if (!entry) return
    this.#entries.set(entity, entry)
    this.#placeAfterLoads(entity, entry)
  }

  unload(entity: Entity): void {
    const entry = this.#entries.get(entity)
    if (!entry) return
    this.#forget(entity)
    entry.file.release()
    entry.placed?.dispose()
    this.noteChange(entity)
  }

  rebuildColliders(entity: Entity): void {
    this.placedOn(entity)?.colliders.build(this.world.get(entity, this.component).collide, { revives: true })
  }

  /** Records which objects of a map have become entities. */
  setSpawnedObjects(placed: PlacedMap, ids: readonly number[]): void {
    if (placed.setSpawnedObjects(ids)) this.noteChange(placed.entity)
  }

  /** Marks the entity's `TileMap` as changed, so that views and hooks read its map again. */
  noteChange(entity: Entity): void {
    const index = this.world.entities.indexOf(entity)
    if (index >= 0) this.world.store(this.component).markChanged(index)
  }

  /** Lists the maps that have a state by entity, and then those that wait to be placed in the order they asked. */
  save(): SavedMaps | undefined {
    const maps: SavedMaps = []
    for (const [entity, { src, placed, saved }] of this.#entries) {
      if (!isSimulated(entity)) continue
      const state = placed?.save() ?? saved
      if (state) maps.push([entity, src, state])
    }
    maps.sort(([a], [b]) => a - b)
    for (const entity of this.#waiting.keys()) {
      const { src, saved } = this.#entries.get(entity)!
      if (isSimulated(entity) && !saved) maps.push([entity, src, null])
    }
    return maps.length > 0 ? maps : undefined
  }

  /** What is saved, less what only a changed file would need. */
  hash(): unknown {
    return this.save()?.map(([entity, src, state]) => [entity, src, state?.slice(0, 4)])
  }

  /** Keeps a map that is already placed. One that is `updated` takes its edits along to another `src`. */
  restore(maps: SavedMaps = [], updated: ReadonlySet<Entity>): void {
    const { world, component } = this
    const earlier = new Map([...this.#entries].filter(([entity]) => isSimulated(entity)))
    const states = new Map(maps.map(([entity, src, state]) => [entity, { src, state }]))
    for (const entity of earlier.keys()) this.#forget(entity)
    for (const entity of new Set([...states.keys(), ...world.query(component).entities])) {
      const src = world.tryGet(entity, component)?.src
      if (!src || this.#entries.has(entity)) continue
      const kept = earlier.get(entity)?.src === src ? earlier.get(entity) : undefined
      if (kept) earlier.delete(entity)
      const saved = states.get(entity)
      const state = saved?.src === src || updated.has(entity) ? saved?.state : undefined
      this.#restoreEntry(entity, kept ?? this.#open(src), state ?? undefined)
    }
    for (const [entity, { file }] of earlier) {
      if (!this.placedOn(entity)) world.service(Extents).delete(entity)
      file.release()
    }
  }

  dispose(): void {
    for (const [entity, { file }] of this.#entries) {
      this.#forget(entity)
      file.release()
    }
  }

  #open(src: string): MapEntry {
    return { src, file: this.world.load(mapAsset, src, { hold: true }) }
  }

  #forget(entity: Entity): void {
    this.#entries.delete(entity)
    this.#waiting.get(entity)?.()
    this.#waiting.delete(entity)
  }

  #restoreEntry(entity: Entity, entry: MapEntry, saved: SavedMap | undefined): void {
    const { file } = entry
    this.#entries.set(entity, entry)
    entry.saved = saved
    if (!saved) {
      entry.placed = undefined
      this.world.service(Extents).delete(entity)
    }
    // A saved map's entities are already there, and a failed one makes none, so neither needs to wait its turn.
    if (file.isSettled && (saved || !file.value)) this.#place(entity, entry)
    else this.#placeAfterLoads(entity, entry)
  }

  /** Placing a map makes entities, whose numbers must not depend on which file arrives first. */
  #placeAfterLoads(entity: Entity, entry: MapEntry): void {
    const place = (): void => {
      this.#waiting.delete(entity)
      this.#place(entity, entry)
    }
    this.#waiting.set(entity, afterLoads(this.world, place, entry.src))
  }

  #place(entity: Entity, entry: MapEntry): void {
    const { src, file, saved } = entry
    if (!file.value) return
    entry.placed ??= new PlacedMap(this.world, entity, src, file.value)
    entry.saved = undefined
    this.noteChange(entity)
    if (saved) entry.placed.restore(saved, this.world.get(entity, this.component).collide)
    else this.rebuildColliders(entity)
  }
}
