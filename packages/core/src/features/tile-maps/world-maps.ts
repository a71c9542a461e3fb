import { afterLoads, Extents, type Component, type Entity, type World } from '../../engine.js'
import type { LoadedMap } from './loaded-map.js'
import type { MapLevel } from './map-levels.js'
import { openSource, sourceKeyOf, type MapSource } from './map-source.js'
import { PlacedMap } from './placed-map.js'
import type { SavedMap } from './saved-map.js'
import type { TileMapSchema } from './tile-map.js'

/** One entity's map. */
interface MapEntry extends MapSource {
  /** Those of the entity's previous level of the same project, which stand in while this one loads. */
  readonly levels: readonly MapLevel[] | undefined
  /** What a restore gave it, kept until the map is placed. */
  saved?: SavedMap | undefined
  placed?: PlacedMap | undefined
}

/** The maps as a save holds them. `state` is `null` for one that was still waiting to be placed. */
export type SavedMaps = [entity: Entity, key: string, state: SavedMap | null][]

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

  levelsOf(entity: Entity): readonly MapLevel[] | undefined {
    const entry = this.#entries.get(entity)
    return entry?.placed?.file.levels ?? entry?.levels
  }

  /** Replaces an entity's map with the one that its fields give, unless that is the same. */
  load(entity: Entity): void {
    const key = sourceKeyOf(this.world.get(entity, this.component))
    const earlier = this.#entries.get(entity)
    if (earlier?.key === key) return
    // The new file is taken before the old is released, since two levels share their project.
    const entry = key ? this.#open(entity, earlier) : undefined
    this.unload(entity)
    if (!entry) return
    this.#entries.set(entity, entry)
    // A system that makes a map can use its cells at once.
    if (entry.isArray) this.#show(entity, entry)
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

  hideLayers(entity: Entity): void {
    this.placedOn(entity)?.hide(this.world.get(entity, this.component).hide)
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
    for (const [entity, { key, placed, saved }] of this.#entries) {
      if (!isSimulated(entity)) continue
      const state = placed?.save() ?? saved
      if (state) maps.push([entity, key, state])
    }
    maps.sort(([a], [b]) => a - b)
    for (const entity of this.#waiting.keys()) {
      const { key, placed, saved } = this.#entries.get(entity)!
      if (isSimulated(entity) && !placed && !saved) maps.push([entity, key, null])
    }
    return maps.length > 0 ? maps : undefined
  }

  /** What is saved, less what only a changed file would need. */
  hash(): unknown {
    return this.save()?.map(([entity, key, state]) => [entity, key, state?.slice(0, 4)])
  }

  /** Keeps a map that is already placed. One that is `updated` takes its edits along to another file. */
  restore(maps: SavedMaps = [], updated: ReadonlySet<Entity>): void {
    const { world, component } = this
    const earlier = new Map([...this.#entries].filter(([entity]) => isSimulated(entity)))
    const states = new Map(maps.map(([entity, key, state]) => [entity, { key, state }]))
    for (const entity of earlier.keys()) this.#forget(entity)
    for (const entity of new Set([...states.keys(), ...world.query(component).entities])) {
      const values = world.tryGet(entity, component)
      const key = values ? sourceKeyOf(values) : ''
      if (!key || this.#entries.has(entity)) continue
      const kept = earlier.get(entity)?.key === key ? earlier.get(entity) : undefined
      if (kept) earlier.delete(entity)
      const saved = states.get(entity)
      const state = saved?.key === key || updated.has(entity) ? saved?.state : undefined
      this.#restoreEntry(entity, kept ?? this.#open(entity, earlier.get(entity)), state ?? undefined)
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

  #open(entity: Entity, earlier: MapEntry | undefined): MapEntry {
    const source = openSource(this.world, entity, this.world.get(entity, this.component))
    const levels = earlier?.url === source.url ? (earlier.placed?.file.levels ?? earlier.levels) : undefined
    return { ...source, levels }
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
      // Not sooner, so that fields which are assigned one by one need only fit together in the end.
      if (entry.problem) this.world.report(entry.problem)
      this.#place(entity, entry)
    }
    this.#waiting.set(entity, afterLoads(this.world, place, entry.key))
  }

  /** Gives the entity its cells and objects, which makes no entities. */
  #show(entity: Entity, entry: MapEntry): void {
    const { url, key, file } = entry
    if (!file.value) return
    entry.placed ??= new PlacedMap(this.world, entity, url, key, file.value)
    this.noteChange(entity)
  }

  #place(entity: Entity, entry: MapEntry): void {
    const { saved } = entry
    this.#show(entity, entry)
    if (!entry.placed) return
    entry.saved = undefined
    this.hideLayers(entity)
    if (saved) entry.placed.restore(saved, this.world.get(entity, this.component).collide)
    else this.rebuildColliders(entity)
  }
}
