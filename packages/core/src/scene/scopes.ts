import type { WorldInternals } from '../world/world.js'

/** Destroys the entities of a scope, and cancels its delayed events. */
export function destroyScope(world: WorldInternals, scope: number): void {
  const { entities, scopes, eventLog } = world
  for (const entity of entities.at.filter((alive, index) => alive !== 0 && scopes[index] === scope))
    world.destroy(entity)
  eventLog.delayed = eventLog.delayed.filter((delayed) => delayed.scope !== scope)
}
