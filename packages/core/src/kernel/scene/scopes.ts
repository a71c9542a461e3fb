import { defineService } from '../ecs/services.js'
import type { WorldInternals } from '../world/world.js'

/** The scopes of the mounted scenes, oldest first. What is spawned belongs to the last. */
export const OpenScopes = /* @__PURE__ */ defineService('playset/Scenes', {
  create: () => ({ open: [] as number[], lastIssued: 0 }),
})

/** Destroys the entities of a scope, and cancels its delayed events. */
export function destroyScope(world: WorldInternals, scope: number): void {
  const { entities, scopes } = world
  for (const entity of entities.at.filter((alive, index) => alive !== 0 && scopes[index] === scope))
    world.destroy(entity)
  const { eventLog } = world
  eventLog.delayed = eventLog.delayed.filter((delayed) => delayed.scope !== scope)
}
