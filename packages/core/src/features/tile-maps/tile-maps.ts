import { defineService, Extents, type Asset, type Entity } from '../../engine.js'
import type { TiledMap } from '../../formats.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import type { LoadedMap } from './loaded-map.js'
import { mapAsset } from './map-asset.js'
import { PlacedMap, type SavedMap } from './placed-map.js'
import { TileMap } from './tile-map.js'

interface Slot {
  readonly src: string
  readonly lease: Asset<TiledMap>
  /** Until it is handed over. */
  saved: SavedMap | undefined
  placed?: PlacedMap | undefined
}

type SavedMaps = [entity: Entity, src: string, state: SavedMap | null][]

/** Loads the map of each `TileMap`, and holds what the game has made of it. */
class WorldMaps {
  readonly #slots = new Map<Entity, Slot>()
  /** Those that have yet to get their map, in the order they asked. */
  readonly #waiting = new Set<Entity>()
  /** Our hold on the clock, until the hand-over. */
  #hold: Promise<unknown> | undefined
  readonly #stopObserving: () => void

  constructor(private readonly world: WorldInternals) {
    // A level that a tick restarts has its map back before the next picture.
    this.#stopObserving = world.observe({ betweenTicks: () => this.#waiting.size > 0 && this.#tryHandOver() })
  }

  /** `undefined` while it loads, and if it failed. */
  loadedAt(entityIndex: number): LoadedMap | undefined {
    return this.placedOn(this.world.entities.at[entityIndex])
  }

  placedOn(entity: Entity): PlacedMap | undefined {
    return this.#slots.get(entity)?.placed
  }

  load(entity: Entity): void {
    const slot = this.#open(this.world.get(entity, TileMap).src)
    this.unload(entity)
    if (!slot) return
    this.#slots.set(entity, slot)
    this.#wait(entity, slot)
  }

  unload(entity: Entity): void {
    const slot = this.#slots.get(entity)
    if (!slot) return
    this.#slots.delete(entity)
    this.#waiting.delete(entity)
    slot.lease.release()
    slot.placed?.dispose()
    this.noteChange(entity)
  }

  rebuildColliders(entity: Entity): void {
    this.placedOn(entity)?.colliders.build(this.world.get(entity, TileMap).collide)
  }

  /** Says which objects have become entities. */
  claim(placed: PlacedMap, ids: readonly number[]): void {
    if (placed.claim(ids)) this.noteChange(placed.entity)
  }

  /** Wakes views and hooks. */
  noteChange(entity: Entity): void {
    const index = this.world.entities.indexOf(entity)
    if (index >= 0) this.world.registry.store(TileMap).changes.mark(index)
  }

  /** By entity, and then those that have yet to make their entities, in the order they asked. */
  save(): SavedMaps | undefined {
    const maps: SavedMaps = []
    for (const [entity, { src, placed, saved }] of this.#slots) {
      if (entity > 0 && (placed || saved)) maps.push([entity, src, placed?.save() ?? saved!])
    }
    maps.sort(([a], [b]) => a - b)
    for (const entity of this.#waiting) {
      const { src, saved } = this.#slots.get(entity)!
      if (entity > 0 && !saved) maps.push([entity, src, null])
    }
    return maps.length > 0 ? maps : undefined
  }

  /** Keeps a map that is already placed. The colliders are restored entities, so none is made or destroyed. */
  restore(maps: SavedMaps = []): void {
    const { world } = this
    const earlier = new Map([...this.#slots].filter(([entity]) => entity > 0))
    const states = new Map(maps.map(([entity, src, state]) => [entity, { src, state }]))
    for (const entity of earlier.keys()) {
      this.#slots.delete(entity)
      this.#waiting.delete(entity)
    }
    for (const entity of new Set([...states.keys(), ...world.query(TileMap).entities])) {
      const src = world.tryGet(entity, TileMap)?.src
      if (!src || this.#slots.has(entity)) continue
      const kept = earlier.get(entity)?.src === src ? earlier.get(entity) : undefined
      if (kept) earlier.delete(entity)
      const saved = states.get(entity)
      this.#restoreSlot(entity, kept ?? this.#open(src)!, (saved?.src === src && saved.state) || undefined)
    }
    for (const [entity, { lease }] of earlier) {
      if (!this.placedOn(entity)) world.service(Extents).delete(entity)
      lease.release()
    }
  }

  dispose(): void {
    this.#stopObserving()
    for (const { lease } of this.#slots.values()) lease.release()
    this.#slots.clear()
    this.#waiting.clear()
  }

  #open(src: string): Slot | undefined {
    return src ? { src, lease: this.world.load(mapAsset, src, { hold: true }), saved: undefined } : undefined
  }

  #restoreSlot(entity: Entity, slot: Slot, saved: SavedMap | undefined): void {
    const { lease } = slot
    this.#slots.set(entity, slot)
    slot.saved = saved
    if (!saved) {
      slot.placed = undefined
      this.world.service(Extents).delete(entity)
    }
    // Its colliders and objects are already there, so nothing depends on when this happens.
    if (lease.isSettled && (saved || !lease.value)) this.#handOver(entity)
    else this.#wait(entity, slot)
  }

  #wait(entity: Entity, { src }: Slot): void {
    this.#waiting.add(entity)
    if (this.#hold) return
    this.world.hold(this.#awaitLoads(), src)
    this.#hold = [...this.world.loop.holds.keys()].at(-1)
  }

  async #awaitLoads(): Promise<void> {
    // Never within the call that asked, so that a run is the same whether or not the file was already loaded.
    await Promise.resolve()
    try {
      while (this.#waiting.size > 0) {
        if (!this.#tryHandOver()) await Promise.allSettled(this.#otherHolds())
      }
    } finally {
      this.#hold = undefined
    }
  }

  #otherHolds(): Promise<unknown>[] {
    return [...this.world.loop.holds.keys()].filter((hold) => hold !== this.#hold)
  }

  /** Maps make entities, so they wait for every other load, and come in the order they asked and not as files arrive. */
  #tryHandOver(): boolean {
    const { loop } = this.world
    loop.driver?.beforeTicks()
    if (this.#otherHolds().length > 0) return false
    // A copy: a map that one of these brings about has its own load to wait for.
    for (const entity of Array.from(this.#waiting)) {
      if (this.#slots.get(entity)?.lease.isSettled && this.#waiting.delete(entity)) this.#handOver(entity)
    }
    // React makes the entities of the objects, still inside the hold.
    loop.driver?.beforeTicks()
    return true
  }

  #handOver(entity: Entity): void {
    const slot = this.#slots.get(entity)!
    if (!slot.lease.value) return
    const { saved } = slot
    slot.placed ??= new PlacedMap(this.world, entity, slot.src, slot.lease.value)
    slot.saved = undefined
    this.noteChange(entity)
    if (saved) slot.placed.restore(saved, this.world.get(entity, TileMap).collide)
    else this.rebuildColliders(entity)
  }
}

export const TileMaps = /* @__PURE__ */ defineService('playset/TileMaps', {
  create: (world) => new WorldMaps(internalsOf(world)),
  save: (maps) => maps.save(),
  restore: (maps, saved) => maps.restore(saved as SavedMaps | undefined),
  dispose: (maps) => maps.dispose(),
})
