import type { Component } from '../ecs/definitions.js'
import type { Entity } from '../ecs/entities.js'
import { defineService } from '../ecs/services.js'
import type { Store } from '../ecs/store.js'
import type { WorldInternals } from '../world/world.js'

/** What features need to know of saves. It is apart from their code, which a game may do without. */
export const Restores = /* @__PURE__ */ defineService('playset/Restores', {
  create: () => ({
    /** Goes up whenever a save is written over the world. */
    count: 0,
    /** Until JSX has followed. What mounts or unmounts meanwhile is no news to the player. */
    isUnderWay: false,
    /** The rows that the latest snapshot, hash or restore left out. */
    unsaved: new Map<Store, Set<number>>(),
  }),
})

/** For a service's `save`: false where the entity is presentation-only, or has the component from `<Each>`. */
export function isSaved(world: WorldInternals, entity: Entity, component: Component): boolean {
  const unsaved = world.service(Restores).unsaved.get(world.registry.store(component))
  return entity > 0 && !unsaved?.has(world.entities.indexOf(entity))
}
