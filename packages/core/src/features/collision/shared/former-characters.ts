import type { Entity, Vec3, World } from '../../../engine.js'

export type SavedFormerCharacter = [entity: Entity, velocity: Vec3]

/**
 * The last velocities of the entities that have lost their `CharacterBody` in this tick, or since the last one ended. JSX
 * that swaps a body for a ragdoll removes the one before it adds the other.
 */
export class FormerVelocities {
  #byEntity = new Map<Entity, Vec3>()
  #tick = 0

  constructor(private readonly world: World) {}

  note(entity: Entity, { x, y, z }: Vec3): void {
    this.#current().set(entity, { x, y, z })
  }

  velocityOf(entity: Entity): Vec3 | undefined {
    return this.#current().get(entity)
  }

  save(): SavedFormerCharacter[] | undefined {
    const saved = [...this.#current()].filter(([entity]) => entity > 0 && this.world.isAlive(entity))
    return saved.length > 0 ? saved : undefined
  }

  restore(saved: readonly SavedFormerCharacter[] = []): void {
    this.#byEntity = new Map(saved)
    this.#tick = this.world.tick
  }

  #current(): Map<Entity, Vec3> {
    if (this.#tick !== this.world.tick) this.#byEntity.clear()
    this.#tick = this.world.tick
    return this.#byEntity
  }
}
