import {
  AnimationFinish,
  Animator,
  getClips,
  getFile,
  Transform,
  type Component,
  type Entity,
  type Given,
  type Values,
  type World,
} from '#core'
import type { GltfOutline } from '#core/features/meshes/gltf-outline.js'
import type { EmbedOptions } from './embed-options.js'

type AnimatorSchema = typeof Animator.schema

/** The models that have a name, or all without one. If none has it, it is the first model, which then reports that. */
function ownersOf(name: string | undefined, models: Entity[], namesOf: (model: Entity) => readonly string[]): Entity[] {
  const owners = name ? models.filter((model) => namesOf(model).includes(name)) : models
  return owners.length > 0 ? owners : models.slice(0, 1)
}

/** The models in an embed's world, as the embed's options and methods reach them. */
export class EmbedModels {
  #options: EmbedOptions = {}
  // By entity, what was last written to it. What the game writes stays until an option changes.
  #variants = new Map<Entity, string>()
  /** The last `variantName` that some model had. */
  #knownVariant: string | undefined
  #clips = new Map<Entity, { clip: string | undefined; fade: number | undefined }>()

  constructor(private readonly world: World) {}

  /** The URL of the first glTF model. */
  get src(): string | undefined {
    const [entity] = this.#gltfModels
    return entity === undefined ? undefined : String(this.world.get(entity, this.#meshRenderer!)['src'])
  }

  get variants(): readonly string[] {
    return [...new Set(this.#gltfModels.flatMap((entity) => this.#variantsOf(entity) ?? []))]
  }

  get clips(): readonly string[] {
    return [...new Set(this.#animated.flatMap((entity) => getClips(this.world, entity)))]
  }

  /** That of the first model that has clips. */
  get animator(): Values<AnimatorSchema> | undefined {
    const [entity] = this.#playing
    if (entity !== undefined) this.#setAnimator(entity, {})
    return this.world.tryGet(entity, Animator)
  }

  /** Writes the options to the models. Call it when they have loaded, and when the options change. */
  apply(options: EmbedOptions): void {
    this.#options = options
    this.#applyVariant(options.variantName ?? '')
    this.#applyClip(options)
  }

  /** Whether the model at `url` only has its variant from the file that its entity showed before. */
  inheritsVariant(url: string | undefined): boolean {
    return [...this.#variants].some(
      ([entity, name]) =>
        name === this.#knownVariant && this.world.tryGet(entity, this.#meshRenderer!)?.['src'] === url,
    )
  }

  seek(time: number): void {
    for (const entity of this.#playing) this.#setAnimator(entity, { time })
  }

  play(repetitions: number | undefined): void {
    for (const entity of this.#playing) {
      if (repetitions !== undefined) this.#setAnimator(entity, { loop: repetitions !== 1 })
      if (this.world.tryGet(entity, Animator)?.finished) this.#setAnimator(entity, { time: 0 })
    }
  }

  /** Gives a function that stops it. */
  onFinish(listener: () => void): () => void {
    return this.world.on(AnimationFinish, listener)
  }

  /** It is found by name, so that an embed of sprites bundles no code for models. */
  get #meshRenderer(): Component | undefined {
    return this.world.componentNamed('playset/MeshRenderer')
  }

  /** Those that have loaded. */
  get #gltfModels(): Entity[] {
    const renderer = this.#meshRenderer
    return renderer ? this.world.query(renderer).entities.filter((entity) => this.#variantsOf(entity)) : []
  }

  #variantsOf(entity: Entity): readonly string[] | undefined {
    return getFile<GltfOutline>(this.world, entity, this.#meshRenderer!)?.variants
  }

  get #animated(): Entity[] {
    const { world } = this
    return world.query(Transform).entities.filter((entity) => getClips(world, entity).length > 0)
  }

  get #playing(): Entity[] {
    const { world } = this
    const { animationName } = this.#options
    const animated = this.#animated
    const still = animationName && animated.length === 0 ? [...world.query(Animator).entities, ...this.#gltfModels] : []
    return ownersOf(animationName, [...animated, ...still], (entity) => getClips(world, entity))
  }

  #applyVariant(name: string): void {
    const { world } = this
    const before = this.#variants
    const isKnown = this.variants.includes(name)
    if (isKnown) this.#knownVariant = name
    // In a gallery, the variant that was picked for one product is no mistake on the next.
    const isWanted = name && (isKnown || name !== this.#knownVariant)
    const owners = isWanted ? ownersOf(name, this.#gltfModels, (entity) => this.#variantsOf(entity)!) : []
    this.#variants = new Map(owners.map((entity) => [entity, name]))
    for (const entity of new Set([...before.keys(), ...owners])) {
      const variant = this.#variants.get(entity) ?? ''
      const isThere = world.isAlive(entity) && world.has(entity, this.#meshRenderer!)
      if (isThere && variant !== before.get(entity)) world.set(entity, this.#meshRenderer!, { variant })
    }
  }

  #applyClip({ animationName: clip, animationCrossfadeDuration: fade }: EmbedOptions): void {
    const before = this.#clips
    if (before.size === 0 && clip === undefined && fade === undefined) return
    this.#clips = new Map(this.#playing.map((entity) => [entity, { clip, fade }]))
    for (const entity of this.#clips.keys()) {
      const last = before.get(entity)
      const seconds = fade === undefined ? Animator.schema.fade : fade / 1000
      if (fade !== last?.fade) this.#setAnimator(entity, { fade: seconds })
      if (clip !== last?.clip) this.#switchClip(entity, clip ?? '')
    }
  }

  /** A model whose clip has yet to start has nothing to blend from. */
  #switchClip(entity: Entity, clip: string): void {
    const { fade, time } = this.world.tryGet(entity, Animator) ?? {}
    if (time !== 0) return this.#setAnimator(entity, { clip })
    for (const values of [{ fade: 0 }, { clip }, { fade }]) this.#setAnimator(entity, values)
  }

  #setAnimator(entity: Entity, values: Given<AnimatorSchema>): void {
    if (this.world.has(entity, Animator)) this.world.set(entity, Animator, values)
    else this.world.add(entity, Animator, values)
  }
}
