import { Assets, type Lease } from '../assets/assets.js'
import type { Entity } from '../ecs/entities.js'
import { defineService } from '../ecs/services.js'
import type { TiledMap } from '../tiled/tiled-map.js'
import { observe } from '../world/observers.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import type { LoadedMap } from './loaded-map.js'
import { mapAsset } from './map-asset.js'
import { PlacedMap, type SavedMap } from './placed-map.js'
import { TileMap } from './tile-map.js'

interface Slot {
  readonly src: string
  readonly lease: Lease<TiledMap>
  /** Until it is handed over. */
  saved: SavedMap | undefined
  placed?: PlacedMap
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
    this.#stopObserving = observe(world, { betweenTicks: () => this.#waiting.size > 0 && this.#tryHandOver() })
  }

  /** `undefined` while it loads, and if it failed. */
  loadedAt(entityIndex: number): LoadedMap | undefined {
    return this.placedOn(this.world.entities.at[entityIndex])
  }

  placedOn(entity: Entity): PlacedMap | undefined {
    return this.#slots.get(entity)?.placed
  }

  load(entity: Entity, saved?: SavedMap): void {
    const { world } = this
    const { src } = world.get(entity, TileMap)
    const lease = src ? world.service(Assets).acquire(mapAsset, src, true) : undefined
    this.unload(entity)
    if (!lease) return
    this.#slots.set(entity, { src, lease, saved })
    // Its colliders and objects are already there, so nothing depends on when this happens.
    if (saved && lease.isSettled) return this.#handOver(entity)
    this.#waiting.add(entity)
    if (this.#hold) return
    world.hold(this.#awaitLoads(), src)
    this.#hold = [...world.loop.holds.keys()].at(-1)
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
    const { claimedObjects, entity } = placed
    if (ids.length === claimedObjects.size && ids.every((id) => claimedObjects.has(id))) return
    placed.claimedObjects = new Set(ids)
    this.noteChange(entity)
  }

  /** Wakes views and hooks. */
  noteChange(entity: Entity): void {
    const index = this.world.entities.indexOf(entity)
    if (index >= 0) this.world.registry.store(TileMap).changes.mark(index)
  }

  save(): SavedMaps {
    return Array.from(this.#slots, ([entity, { src, placed, saved }]) => [entity, src, placed?.save() ?? saved ?? null])
  }

  restore(maps: SavedMaps): void {
    for (const [entity, src, state] of maps) {
      if (this.world.tryGet(entity, TileMap)?.src === src) this.load(entity, state ?? undefined)
    }
  }

  dispose(): void {
    this.#stopObserving()
    for (const { lease } of this.#slots.values()) lease.release()
    this.#slots.clear()
    this.#waiting.clear()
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
    slot.placed = new PlacedMap(this.world, entity, slot.src, slot.lease.value, slot.saved)
    slot.saved = undefined
    this.noteChange(entity)
    this.rebuildColliders(entity)
  }
}

export const TileMaps = /* @__PURE__ */ defineService('playset/TileMaps', {
  create: (world) => new WorldMaps(internalsOf(world)),
  save: (maps) => maps.save(),
  restore: (maps, saved) => maps.restore(saved as SavedMaps),
  dispose: (maps) => maps.dispose(),
})
