import type { WorldInternals } from '../world/world.js'

/** Destroys the entities of a scope, and cancels its delayed events. */
export function destroyScope(world: WorldInternals, scope: number): void {
  const { entities, scopes } = world
  for (const entity of entities.at.filter((alive, index) => alive !== 0 && scopes[index] === scope))
    world.destroy(entity)
  const { eventLog } = world
  if (eventLog) eventLog.delayed = eventLog.delayed.filter((delayed) => delayed.scope !== scope)
}
