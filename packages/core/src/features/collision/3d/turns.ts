import { defineService, isSaved, type Entity, type Vec3 } from '../../../engine.js'
import { internalsOf, type WorldInternals } from '../../../kernel/world/world.js'
import { RigidBody } from '../bodies.js'

/**
 * What impulses have yet to turn a rigid body by: their torque about its origin, and the sum of those at a point. It
 * waits for the physics phase, as only Rapier knows the body's inertia and centre of mass.
 */
export type Turn = readonly [torque: Vec3, impulse: Vec3]

type SavedTurn = [entity: Entity, ...Turn]

interface PendingTurns {
  readonly world: WorldInternals
  readonly byEntity: Map<Entity, Turn>
}

function saveTurns({ world, byEntity }: PendingTurns): SavedTurn[] | undefined {
  const saved = Array.from(byEntity, ([entity, turn]): SavedTurn => [entity, ...turn])
    .filter(([entity]) => isSaved(world, entity, RigidBody))
    .sort(([a], [b]) => a - b)
  return saved.length > 0 ? saved : undefined
}

function restoreTurns({ world, byEntity }: PendingTurns, saved: readonly SavedTurn[] = []): void {
  byEntity.clear()
  for (const [entity, ...turn] of saved) if (world.has(entity, RigidBody)) byEntity.set(entity, turn)
}

/** Apart from the rest of 3D physics, so that an impulse needs no Rapier, and outlasts a change of its version. */
export const Turns = /* @__PURE__ */ defineService('playset/PendingTurns', {
  create: (world): PendingTurns => ({ world: internalsOf(world), byEntity: new Map() }),
  save: saveTurns,
  restore: (turns, saved) => restoreTurns(turns, saved as SavedTurn[] | undefined),
})
