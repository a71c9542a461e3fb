import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { World } from '../../kernel/world/world-api.js'
import type { ClipOwner, ClipVariant } from './animations.js'
import type { ClipSet } from './clips.js'
import type { Playable } from './playable.js'

/** The clips that an entity was given. */
export interface Binding {
  /** A restore can put another entity at the same index. */
  readonly entity: Entity
  readonly owner: ClipOwner
  readonly given: ClipSet
  /** For a layer, the entity index of the model that it plays on. Otherwise -1. */
  readonly model: number
}

/** Which clips each entity has, by entity index, and whom to blame for one that is missing. */
export class ClipBindings {
  readonly #bindings: (Binding | undefined)[] = []
  readonly #variants = new Map<Entity, ClipVariant>()
  readonly #reported = new Set<string>()

  constructor(private readonly world: World) {}

  at(index: number): Binding | undefined {
    return index >= 0 && index < this.#bindings.length ? this.#bindings[index] : undefined
  }

  set(index: number, binding: Binding | undefined): void {
    while (this.#bindings.length <= index) this.#bindings.push(undefined)
    this.#bindings[index] = binding
  }

  /** The clips that the entity's `Animator` plays. */
  clipSetAt(index: number): ClipSet | undefined {
    const binding = this.at(index)
    const variant = binding && this.#variants.size > 0 ? this.#variants.get(binding.entity) : undefined
    return variant ? variant(binding!.given) : binding?.given
  }

  setVariant(entity: Entity, variant: ClipVariant | undefined): void {
    if (variant) this.#variants.set(entity, variant)
    else this.#variants.delete(entity)
  }

  /** After a restore: drops the variants of simulated entities. Their features give them again. */
  forgetVariants(): void {
    for (const entity of this.#variants.keys()) if (entity > 0) this.#variants.delete(entity)
  }

  /** Reports each problem once, however many entities have it. */
  report(index: number, { problems }: Playable): void {
    const { world } = this
    const { entity, owner, model } = this.at(index)!
    const holder = model < 0 ? entity : world.entities.at[model]
    const url = owner.nameOf(holder)
    for (const { code, cause, fix } of problems) {
      const key = `${url} ${cause}`
      if (this.#reported.has(key) || owner.hasFailed(holder)) continue
      this.#reported.add(key)
      world.report(new PlaysetError(code, `${url} ${cause} for ${world.describe(entity)}. ${fix}`, { entity }))
    }
  }
}
