import { AnimationFinish, Animator, getClips, Transform, type Entity, type Given, type Values, type World } from '#core'
import type { EmbedOptions } from './embed-options.js'

type AnimatorSchema = typeof Animator.schema

/** The models in an embed's world, as the embed's options and methods reach them. */
export class EmbedModels {
  #options: EmbedOptions = {}
  /** By entity, the options as they were last written to it. What the game writes stays until they change. */
  #written = new Map<Entity, EmbedOptions>()

  constructor(private readonly world: World) {}

  /** The URL of the first glTF model. */
  get src(): string | undefined {
    const { world } = this
    // It is found by name, so that an embed of sprites bundles no code for models.
    const renderer = world.componentNamed('playset/MeshRenderer')
    if (!renderer) return undefined
    const urls = world.query(renderer).entities.map((entity) => String(world.get(entity, renderer)['src']))
    return urls.find((url) => url !== '' && !/\.obj($|[?#])/i.test(url))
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
    const { animationName, animationCrossfadeDuration: fade } = options
    this.#options = options
    if (this.#written.size === 0 && animationName === undefined && fade === undefined) return
    const written = new Map<Entity, EmbedOptions>()
    for (const entity of this.#playing) {
      const before = this.#written.get(entity)
      if (fade !== before?.animationCrossfadeDuration)
        this.#setAnimator(entity, { fade: fade === undefined ? Animator.fields.fade.initial : fade / 1000 })
      if (animationName !== before?.animationName) this.#switchClip(entity, animationName ?? '', !before)
      written.set(entity, options)
    }
    this.#written = written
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

  get #animated(): Entity[] {
    const { world } = this
    if (!world.componentNamed(Animator.name) && !world.componentNamed('playset/MeshRenderer')) return []
    return world.query(Transform).entities.filter((entity) => getClips(world, entity).length > 0)
  }

  /** The models that have the clip which is asked for. If none has, it is the first, whose `Animator` then reports that. */
  get #playing(): Entity[] {
    const { animationName } = this.#options
    const animated = this.#animated
    if (!animationName) return animated
    const owners = animated.filter((entity) => getClips(this.world, entity).includes(animationName))
    return owners.length > 0 ? owners : animated.slice(0, 1)
  }

  /** A model that is only now shown has no clip to blend from. */
  #switchClip(entity: Entity, clip: string, isAtOnce: boolean): void {
    const fade = this.world.tryGet(entity, Animator)?.fade
    if (fade === undefined || !isAtOnce) return this.#setAnimator(entity, { clip })
    for (const values of [{ fade: 0 }, { clip }, { fade }]) this.#setAnimator(entity, values)
  }

  #setAnimator(entity: Entity, values: Given<AnimatorSchema>): void {
    if (this.world.has(entity, Animator)) this.world.set(entity, Animator, values)
    else this.world.add(entity, Animator, values)
  }
}
