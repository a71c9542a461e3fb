import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Asset } from '../../kernel/assets/asset-type.js'
import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { Columns, Schema } from '../../kernel/ecs/schema.js'
import type { World } from '../../kernel/world/world-api.js'
import type { AnimationState } from './animation-state.js'
import type { ClipOwner } from './animations.js'
import { animationStateOf, Animator } from './animator.js'
import type { ClipSource } from './clip-source.js'

/** Loads the file of each entity that has one component, and hands its clips to the entity's `Animator`. */
export class ClipLoader<S extends Schema & { src: string }, File> implements ClipOwner {
  readonly #files = new Map<Entity, Asset<File>>()
  /** The entities whose `Animator` has yet to get the clips. */
  readonly #waiting = new Set<Entity>()
  /** The loads whose end is already awaited, which a crowd shares. */
  readonly #awaited = new WeakSet<Promise<void>>()
  readonly #reported = new Set<string>()
  /** Made with the first file or clips, so that a world of plain shapes has no animation to run. */
  #animations: AnimationState | undefined

  constructor(
    private readonly world: World,
    private readonly component: Component<S>,
    private readonly source: ClipSource<S, File>,
  ) {
    // Never within the tick that asked, so that a run is the same whether or not the file was already loaded.
    world.observe({ betweenTicks: () => this.#handOverLoaded() }, { name: `${component.name} clips` })
  }

  /** `undefined` while it loads, and if it failed. */
  fileOf(entity: Entity): File | undefined {
    return this.#files.get(entity)?.value
  }

  urlOf(entity: Entity): string {
    const { src } = this.world.store<Schema>(this.component).columns as Columns<{ src: string }>
    return src[this.world.entities.indexOf(entity)]
  }

  hasFailed(entity: Entity): boolean {
    return this.#files.has(entity) && this.fileOf(entity) === undefined
  }

  load(entity: Entity): void {
    // Before the old file is released, which may be the same.
    const file = this.#open(entity)
    this.unload(entity)
    this.#start(entity, file, !this.world.ticking)
  }

  unload(entity: Entity): void {
    if (this.#files.size > 0) this.#close(entity)?.release()
    this.#animations?.removeClips(entity, this)
  }

  /** Follows restored rows. An entity whose file has yet to load keeps its `Animator` as it was saved. */
  restore(): void {
    const { world } = this
    const store = world.store(this.component)
    const earlier = [...this.#files.keys()].filter((entity) => entity > 0).map((entity) => this.#close(entity)!)
    this.#animations?.forget(this)
    world.entities.at.forEach((entity, index) => {
      if (entity > 0 && store.has(index)) this.#start(entity, this.#open(entity), true)
    })
    // Last, so that a file which is still in use stays loaded.
    for (const file of earlier) file.release()
  }

  #open(entity: Entity): Asset<File> | undefined {
    const { source } = this
    const url = this.urlOf(entity)
    if (url === '' || source.readsFile?.(url) === false) return undefined
    // Made now and not when the file arrives, so that the order of systems does not depend on how long that takes.
    this.#animationState()
    const hold = !source.holdsOnlyForAnimator || this.world.has(entity, Animator)
    const file = this.world.load(source.asset, url, { hold })
    if (!file.isSettled && !this.#awaited.has(file.settled)) {
      this.#awaited.add(file.settled)
      void file.settled.then(() => this.#handOverLoaded())
    }
    return file
  }

  #close(entity: Entity): Asset<File> | undefined {
    const file = this.#files.get(entity)
    this.#files.delete(entity)
    this.#waiting.delete(entity)
    return file
  }

  #start(entity: Entity, file: Asset<File> | undefined, mayHandOverNow: boolean): void {
    if (file) {
      this.#files.set(entity, file)
      if (file.isSettled && mayHandOverNow) this.#handOver(entity)
      else this.#waiting.add(entity)
    } else if (this.source.hasClipsWithoutFile) {
      this.#handOver(entity)
    }
  }

  #handOverLoaded(): void {
    if (this.#waiting.size === 0) return
    for (const entity of this.#waiting) {
      if (!this.#files.get(entity)!.isSettled) continue
      this.#waiting.delete(entity)
      this.#handOver(entity)
    }
  }

  #handOver(entity: Entity): void {
    const { world } = this
    const store = world.store(this.component)
    const index = world.entities.indexOf(entity)
    // So that drawers look at the entity again, now that it has its file.
    store.markChanged(index)
    const report = (problem: string): void => this.#report(entity, problem)
    const clips = this.source.clipsOf({ world, entity, values: store.at(index), file: this.fileOf(entity), report })
    if (!clips) return
    this.#animationState().setClips(entity, clips, this)
  }

  #animationState(): AnimationState {
    if (this.#animations) return this.#animations
    this.#animations = animationStateOf(this.world)
    // Without an Animator the clips came whenever the file did, so it starts afresh and cannot tell when that was.
    if (this.source.holdsOnlyForAnimator) {
      this.#animations.onAnimatorAdded.push((entity) => {
        if (this.#files.has(entity)) this.load(entity)
      })
    }
    return this.#animations
  }

  #report(entity: Entity, problem: string): void {
    const fault = `with ${this.urlOf(entity)}: ${problem}`
    if (this.#reported.has(fault)) return
    this.#reported.add(fault)
    this.world.report(new PlaysetError('INVALID_CLIP', `On ${this.world.describe(entity)}, ${fault}`, { entity }))
  }
}
