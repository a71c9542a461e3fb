import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Asset } from '../../kernel/assets/asset-type.js'
import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { Schema, Values } from '../../kernel/ecs/schema.js'
import type { World } from '../../kernel/world/world-api.js'
import { FileLoader } from '../files/file-loader.js'
import type { AnimationState } from './animation-state.js'
import type { ClipOwner } from './animations.js'
import { animationStateOf, Animator } from './animator.js'
import type { ClipSource } from './clip-source.js'

/** A file that counts as loaded once some others have too. */
class FileGroup<File> implements Asset<File> {
  readonly settled: Promise<void>

  constructor(
    private readonly main: Asset<File>,
    readonly others: readonly Asset<File>[],
  ) {
    this.settled = Promise.all([main, ...others].map(({ settled }) => settled)).then(() => undefined)
  }

  get value(): File | undefined {
    return this.main.value
  }

  get isSettled(): boolean {
    return this.main.isSettled && this.others.every(({ isSettled }) => isSettled)
  }

  release(): void {
    for (const file of [this.main, ...this.others]) file.release()
  }
}

/** Also hands the clips of each file to the entity's `Animator`. */
export class ClipLoader<S extends Schema & { src: string }, File> extends FileLoader<S, File> implements ClipOwner {
  readonly #reported = new Set<string>()
  /** Made with the first file or clips, so that a world of plain shapes has no animation to run. */
  #animations: AnimationState | undefined

  constructor(
    world: World,
    component: Component<S>,
    private readonly source: ClipSource<S, File>,
  ) {
    super(world, component, source.asset)
  }

  nameOf(entity: Entity): string {
    return this.urlOf(entity) || (this.source.nameWithoutFile?.(this.#valuesOf(entity)) ?? '')
  }

  hasFileFor(entity: Entity): boolean {
    return this.files.has(entity)
  }

  hasFailed(entity: Entity): boolean {
    const file = this.files.get(entity)
    return file !== undefined && (file.value === undefined || this.#otherFilesOf(entity).includes(undefined))
  }

  override unload(entity: Entity): void {
    super.unload(entity)
    this.#animations?.removeClips(entity, this)
  }

  protected override open(entity: Entity): Asset<File> | undefined {
    const { source } = this
    if (!this.#readsFile(entity)) return undefined
    // Made now and not when the file arrives, so that the order of systems does not depend on how long that takes.
    this.#animationState().setLayer(entity, undefined)
    const hold = !source.holdsOnlyForAnimator || this.world.has(entity, Animator)
    const file = this.request(this.urlOf(entity), hold)
    // Others always hold the clock, as whoever holds it for the first cannot know of them.
    const others = source.otherFiles?.(this.#valuesOf(entity)).map((other) => this.request(other, true))
    return others?.length ? new FileGroup(file, others) : file
  }

  protected override start(entity: Entity, file: Asset<File> | undefined, mayHandOverNow: boolean): void {
    if (file) super.start(entity, file, mayHandOverNow)
    else if (this.source.hasClipsWithoutFile) this.handOver(entity)
  }

  protected override handOver(entity: Entity): void {
    super.handOver(entity)
    const { world } = this
    const values = this.#valuesOf(entity)
    const otherFiles = this.#otherFilesOf(entity)
    const report = (problem: string): void => this.#report(entity, problem)
    const clips = this.source.clipsOf({ world, entity, values, file: this.fileOf(entity), otherFiles, report })
    if (clips) this.#animationState().setClips(entity, clips, this)
  }

  #readsFile(entity: Entity): boolean {
    const url = this.urlOf(entity)
    return url !== '' && this.source.readsFile?.(url, { world: this.world, entity }) !== false
  }

  #valuesOf(entity: Entity): Values<S> {
    return this.world.store(this.component).at(this.world.entities.indexOf(entity))
  }

  #otherFilesOf(entity: Entity): (File | undefined)[] {
    const file = this.files.get(entity)
    return file instanceof FileGroup ? file.others.map(({ value }) => value) : []
  }

  #animationState(): AnimationState {
    if (this.#animations) return this.#animations
    this.#animations = animationStateOf(this.world)
    this.#animations.owners.push(this)
    // Without an Animator the clips came whenever the file did, so it starts afresh and cannot tell when that was.
    if (this.source.holdsOnlyForAnimator) {
      this.#animations.onAnimatorAdded.push((entity) => {
        if (this.files.has(entity)) this.load(entity)
      })
    }
    if (this.source.followsAnimator) {
      this.#animations.onClipNamed.push((entity) => {
        const isOutdated = this.world.has(entity, this.component) && this.#readsFile(entity) !== this.files.has(entity)
        if (isOutdated) this.load(entity)
      })
    }
    return this.#animations
  }

  #report(entity: Entity, problem: string): void {
    const fault = `with ${this.nameOf(entity)}: ${problem}`
    if (this.#reported.has(fault)) return
    this.#reported.add(fault)
    this.world.report(new PlaysetError('INVALID_CLIP', `On ${this.world.describe(entity)}, ${fault}`, { entity }))
  }
}
