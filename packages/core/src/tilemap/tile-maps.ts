import { Assets, type Lease } from '../assets/assets.js'
import type { Entity } from '../ecs/entities.js'
import { defineService } from '../ecs/services.js'
import type { TiledMap } from '../tiled/tiled-map.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import type { LoadedMap } from './loaded-map.js'
import { mapAsset } from './map-asset.js'
import { PlacedMap } from './placed-map.js'
import { TileMap } from './tile-map.js'

class WorldMaps {
  readonly #slots = new Map<Entity, { lease: Lease<TiledMap>; placed?: PlacedMap }>()

  constructor(private readonly world: WorldInternals) {}

  loadedAt(entityIndex: number): LoadedMap | undefined {
    return this.#slots.get(this.world.entities.at[entityIndex])?.placed
  }

  load(entity: Entity): void {
    const { world } = this
    const { src } = world.get(entity, TileMap)
    const lease = src ? world.service(Assets).acquire(mapAsset, src, true) : undefined
    this.unload(entity)
    if (!lease) return
    this.#slots.set(entity, { lease })
    const handOver = (): void => {
      const slot = this.#slots.get(entity)
      if (slot?.lease !== lease || !lease.value) return
      slot.placed = new PlacedMap(src, lease.value)
      world.registry.store(TileMap).changes.mark(world.entities.indexOf(entity))
    }
    world.hold(lease.settled.then(handOver), src)
  }

  unload(entity: Entity): void {
    this.#slots.get(entity)?.lease.release()
    this.#slots.delete(entity)
  }
}

export const TileMaps = /* @__PURE__ */ defineService('playset/TileMaps', {
  create: (world) => new WorldMaps(internalsOf(world)),
})
