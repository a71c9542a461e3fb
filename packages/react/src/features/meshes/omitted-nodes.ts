import { defineService, isSaved, MeshRenderer, ModelNodes, type Entity, type World } from '#core'

/** Knows which names in a model's `omit` are those of `<ModelNodes>`, so that the game's own stay when those change. */
class OmittedNodes {
  #added = new Map<Entity, readonly string[]>()
  /** The models of a save that does not tell the two apart. All the names that it has count as added. */
  #assumed = new Map<Entity, readonly string[]>()

  constructor(private readonly world: World) {}

  /** Leaves these nodes out of a model, in place of those that were given before. */
  set(model: Entity, names: readonly string[]): void {
    const before = this.world.tryGet(model, MeshRenderer)?.omit
    if (!before) return this.forget(model)
    const added = new Set(this.#added.get(model) ?? this.#assumed.get(model))
    const own = new Set(before.filter((name) => !added.has(name)))
    const further = names.filter((name) => !own.has(name))
    const omit = [...own, ...further]
    this.#added.set(model, further)
    if (before.length !== omit.length || before.some((name, i) => name !== omit[i]))
      this.world.set(model, MeshRenderer, { omit })
  }

  forget(model: Entity): void {
    this.#added.delete(model)
    this.#assumed.delete(model)
  }

  save(): [Entity, readonly string[]][] | undefined {
    const { world } = this
    const saved = [...this.#added].filter(
      ([model]) => world.has(model, ModelNodes) && isSaved(world, model, ModelNodes),
    )
    return saved.length > 0 ? saved.toSorted(([a], [b]) => a - b) : undefined
  }

  restore(saved: [Entity, readonly string[]][] = []): void {
    const { world } = this
    const unsaved = [...this.#added].filter(([model]) => model < 0)
    this.#added = new Map([...unsaved, ...saved])
    const models = world.query(ModelNodes, MeshRenderer).entities
    this.#assumed = new Map(models.map((model) => [model, world.get(model, MeshRenderer).omit]))
  }
}

export const Omissions = /* @__PURE__ */ defineService('playset/OmittedNodes', {
  create: (world) => new OmittedNodes(world),
  save: (omitted) => omitted.save(),
  // The names themselves are hashed, as part of `omit`.
  hash: () => undefined,
  restore: (omitted, saved) => omitted.restore(saved as [Entity, string[]][] | undefined),
})
