import { isSaved, plus, type Component, type Entity, type Vec3, type World } from '../../../engine.js'
import { isZero, ZERO } from './vectors.js'

/** What the impulses since the last step have yet to turn a rigid body by. */
export interface PendingTorque {
  /** About the body's origin. */
  readonly torque: Vec3
  /** The sum of the impulses that were given at a point, from which the torque about the centre of mass follows. */
  readonly impulse: Vec3
}

export type SavedTorque = [entity: Entity, torque: Vec3, impulse: Vec3]

const NONE: PendingTorque = { torque: ZERO, impulse: ZERO }

/** Keeps torques until the physics phase, since only Rapier knows a body's inertia and centre of mass. */
export class PendingTorques {
  readonly #byEntity = new Map<Entity, PendingTorque>()

  constructor(
    private readonly world: World,
    private readonly rigidBody: Component,
  ) {}

  add(entity: Entity, torque: Vec3, impulse: Vec3): void {
    const { world } = this
    const before = this.#byEntity.get(entity) ?? NONE
    this.#byEntity.set(entity, { torque: plus(before.torque, torque), impulse: plus(before.impulse, impulse) })
    // This counts as a write to the component, so that physics wakes and a recording notices it.
    world.store(this.rigidBody).markChanged(world.entities.indexOf(entity))
  }

  /** Gives an entity's pending torque, and forgets it. */
  take(entity: Entity): PendingTorque | undefined {
    const pending = this.#byEntity.get(entity)
    if (pending) this.#byEntity.delete(entity)
    return pending
  }

  save(): SavedTorque[] | undefined {
    const saved = Array.from(this.#byEntity, ([entity, { torque, impulse }]): SavedTorque => [entity, torque, impulse])
      .filter(([entity]) => isSaved(this.world, entity, this.rigidBody))
      .filter(([, torque, impulse]) => !isZero(torque) || !isZero(impulse))
      .sort(([a], [b]) => a - b)
    return saved.length > 0 ? saved : undefined
  }

  restore(saved: readonly SavedTorque[] = []): void {
    this.#byEntity.clear()
    for (const [entity, torque, impulse] of saved) {
      if (this.world.has(entity, this.rigidBody)) this.#byEntity.set(entity, { torque, impulse })
    }
  }
}
