import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { World } from '../../kernel/world/world-api.js'
import { isSaved } from '../saves/unsaved.js'
import type { Animations, ClipOwner, ClipVariant } from './animations.js'
import { AnimatorRows } from './animator-rows.js'
import type { AnimatorSchema } from './animator.js'
import type { Binding } from './clip-bindings.js'
import { ClipPlayer } from './clip-player.js'
import { ClipSampler } from './clip-sampler.js'
import type { Clip, ClipSample, ClipSet } from './clips.js'
import { startFade } from './fade.js'
import type { SavedMix } from './mixes.js'
import type { Pace } from './paces.js'
import { NO_CLIP, playableOf } from './playable.js'

/** What a save holds of one `Animator` besides its fields. Most need nothing. */
export interface SavedAnimator {
  readonly entity: Entity
  /** Where it is not what the fields say. */
  readonly pace: Pace | undefined
  readonly mix: SavedMix | undefined
}

const layerSets = /* @__PURE__ */ new WeakMap<ClipSet, ClipSet>()

/** Keeps a world's animators in step with their fields and their clips. */
export class AnimationState implements Animations {
  /** Called for each entity that gets an `Animator`, before its clip is looked up. */
  readonly onAnimatorAdded: ((entity: Entity) => void)[] = []
  /** Called for each entity whose `Animator` may name other clips than before, before they are looked up. */
  readonly onClipNamed: ((entity: Entity) => void)[] = []
  /** All that give clips to entities. */
  readonly owners: ClipOwner[] = []
  readonly #rows: AnimatorRows
  readonly #player: ClipPlayer
  readonly #sampler: ClipSampler

  constructor(
    private readonly world: World,
    animator: Component<AnimatorSchema>,
  ) {
    this.#rows = new AnimatorRows(world, animator)
    this.#player = new ClipPlayer(this.#rows)
    this.#sampler = new ClipSampler(this.#rows)
  }

  get clips(): readonly (Clip | undefined)[] {
    return this.#rows.clips
  }

  samplesAt(index: number, alpha: number): readonly Readonly<ClipSample>[] {
    return this.#sampler.samplesAt(index, alpha, true)
  }

  currentSamplesAt(index: number): readonly Readonly<ClipSample>[] {
    return this.#sampler.samplesAt(index, 1, false)
  }

  isMixed(index: number): boolean {
    return this.#rows.mixes.at(index)?.fade !== undefined || this.#rows.playables[index]?.blend !== undefined
  }

  lead(index: number, time: number, alpha: number): number {
    return this.#sampler.lead(index, time, alpha)
  }

  isLayer(index: number): boolean {
    return this.#rows.layers.has(index)
  }

  weightAt(index: number, alpha: number): number {
    return this.#sampler.weightAt(index, alpha)
  }

  onClipChange(listener: (index: number) => void): () => void {
    const rows = this.#rows
    rows.clipListeners = [...rows.clipListeners, listener]
    return () => {
      rows.clipListeners = rows.clipListeners.filter((other) => other !== listener)
    }
  }

  clipSetAt(index: number): ClipSet | undefined {
    return this.#rows.bindings.clipSetAt(index)
  }

  /** Gives an entity its clips. Its time and the name of its clip stay. */
  setClips(entity: Entity, given: ClipSet, owner: ClipOwner): void {
    this.#bind(entity, { entity, given, owner, model: -1 })
  }

  /** Takes an entity's clips away, if it has them from `owner`. */
  removeClips(entity: Entity, owner: ClipOwner): void {
    const binding = this.#rows.bindings.at(this.world.entities.indexOf(entity))
    if (binding?.owner === owner && binding.model < 0) this.#bind(entity, undefined)
  }

  replaceClipSet(entity: Entity, given: ClipSet): void {
    const binding = this.#rows.bindings.at(this.world.entities.indexOf(entity))
    if (binding) this.#bind(entity, { ...binding, given })
  }

  setVariant(entity: Entity, variant: ClipVariant | undefined): void {
    this.#rows.bindings.setVariant(entity, variant)
    this.findClip(entity)
  }

  setLayer(entity: Entity, model: Entity | undefined): void {
    const { bindings } = this.#rows
    const own = bindings.at(this.world.entities.indexOf(entity))
    if (own && own.model < 0) return
    const hasOwnFile = this.owners.some((owner) => owner.hasFileFor(entity))
    const index = this.world.entities.indexOf(model ?? 0)
    const source = hasOwnFile ? undefined : bindings.at(index)
    if (!source && !own) return
    if (source && !layerSets.has(source.given)) layerSets.set(source.given, { ...source.given, isStill: true })
    this.#bind(entity, source && { entity, owner: source.owner, given: layerSets.get(source.given)!, model: index })
  }

  addAnimator(entity: Entity): void {
    const index = this.#rowOf(entity)
    this.#rows.paces.set(index, NaN, 0, false)
    this.#rows.mixes.set(index, undefined)
    for (let i = 0; i < this.onAnimatorAdded.length; i++) this.onAnimatorAdded[i](entity)
    this.#findNamedClip(entity)
    this.#refreshLayers(index)
  }

  removeAnimator(entity: Entity): void {
    const index = this.#rowOf(entity)
    this.#rows.playables[index] = undefined
    this.#rows.mixes.set(index, undefined)
    this.#rows.setClip(index, undefined)
  }

  /** Looks up what an `Animator` names, and writes its `duration`. */
  findClip(entity: Entity): void {
    const index = this.#rowOf(entity)
    const { store } = this.#rows
    const duration = this.#lookUp(index)
    if (store.has(index)) store.writeUnchecked(index, { duration })
  }

  /** Follows a write to `blends`, `events` or `duration`. */
  refresh(entity: Entity): void {
    const index = this.#rowOf(entity)
    const { playables, store } = this.#rows
    // The same write may have named another clip, whose own hook is still to come.
    if (playables[index] && playables[index].name !== store.columns.clip[index]) this.switchClip(entity)
    else this.#findNamedClip(entity)
    this.#refreshLayers(index)
  }

  switchClip(entity: Entity): void {
    const index = this.#rowOf(entity)
    this.#fadeOut(index)
    this.#rows.store.writeUnchecked(index, { time: 0, finished: false })
    this.#findNamedClip(entity)
  }

  seek(entity: Entity): void {
    const index = this.#rowOf(entity)
    const { store, mixes, paces } = this.#rows
    const { time, loop, speed } = store.columns
    const isRestart = time[index] === 0 && loop[index] === 0 && speed[index] !== 0 && !Number.isNaN(paces.times[index])
    if (isRestart) this.#fadeOut(index)
    else if (this.#isClockStopped) mixes.setFade(index, undefined)
    store.writeUnchecked(index, { finished: false })
  }

  advance(dt: number): void {
    this.#player.advance(dt)
  }

  /** Whether a tick would move no clip, so that a host may sleep. */
  isAtRest(): boolean {
    return this.world.query(this.#rows.component).indices.every((index) => this.#player.isAtRest(index))
  }

  save(): SavedAnimator[] | undefined {
    const { world } = this
    const { component, paces, mixes, clips, store } = this.#rows
    const { time, speed, loop } = store.columns
    const saved: SavedAnimator[] = []
    for (let index = 0; index < clips.length; index++) {
      if (!store.has(index)) continue
      const isAsFields = paces.times[index] === time[index] && paces.speeds[index] === speed[index]
      // Only a fade reads the pace, and discrete clips never fade.
      const needsPace = !(isAsFields && paces.loops[index] === loop[index]) && !this.clipSetAt(index)?.isDiscrete
      const mix = mixes.save(index)
      const entity = world.entities.at[index]
      if (!(needsPace || mix) || !isSaved(world, entity, component)) continue
      saved.push({ entity, pace: needsPace ? paces.at(index) : undefined, mix })
    }
    return saved.length > 0 ? saved.toSorted((a, b) => a.entity - b.entity) : undefined
  }

  /** Follows restored rows, whose clips their sources then give again. It writes no component. */
  restore(saved: readonly SavedAnimator[] = []): void {
    const { entities } = this.world
    const { paces, mixes, bindings, clips, store } = this.#rows
    const { time, speed, loop } = store.columns
    this.#rows.makeRoom(entities.at.length)
    bindings.forgetVariants()
    for (let index = 0; index < clips.length; index++) {
      if (entities.at[index] < 0) continue
      if (store.has(index)) paces.set(index, time[index], speed[index], loop[index] !== 0)
      mixes.set(index, undefined)
      bindings.set(index, undefined)
      this.#rows.layers.delete(index)
      this.#lookUp(index)
    }
    for (const { entity, pace, mix } of saved) {
      const index = entities.indexOf(entity)
      if (index < 0 || !store.has(index)) continue
      if (pace) paces.set(index, pace.time, pace.speed, pace.loop)
      mixes.set(index, mix)
    }
  }

  #findNamedClip(entity: Entity): void {
    for (let i = 0; i < this.onClipNamed.length; i++) this.onClipNamed[i](entity)
    this.findClip(entity)
  }

  #bind(entity: Entity, binding: Binding | undefined): void {
    const index = this.#rowOf(entity)
    this.#rows.bindings.set(index, binding)
    if (binding && binding.model >= 0) this.#rows.layers.add(index)
    else this.#rows.layers.delete(index)
    this.findClip(entity)
  }

  /** Has the layers of a model follow its `events`. */
  #refreshLayers(model: number): void {
    const { hierarchy } = this.world
    const { layers } = this.#rows
    if (layers.size === 0) return
    for (let child = hierarchy.firstChild(model); child >= 0; child = hierarchy.nextSibling(child)) {
      if (layers.has(child)) this.#lookUp(child)
    }
  }

  /** Gives the length of what the row plays. */
  #lookUp(index: number): number {
    const rows = this.#rows
    const set = rows.bindings.clipSetAt(index)
    const values = set && rows.store.has(index) ? rows.store.at(index) : undefined
    const playable =
      values && playableOf(set!, values.clip, values.blends, rows.store.columns.events[rows.eventOwnerOf(index)])
    const { blend } = playable ?? {}
    const mix = rows.mixes.at(index)
    const reached = mix && !Number.isNaN(mix.x) ? mix : undefined
    // Until a tick has played a blend, its length must not depend on when it was looked up.
    blend?.weigh(reached?.x ?? 0, reached?.y ?? 0)
    const duration = (blend ?? playable?.clip)?.duration ?? 0
    if (!reached) blend?.weigh(values!.blend.x, values!.blend.y)
    rows.playables[index] = playable
    rows.paces.lengths[index] = NaN
    if (playable?.problems.length) rows.unreported.add(index)
    rows.setClip(index, blend ? blend.members[blend.heaviest].clip : playable?.clip)
    return duration
  }

  /** Has what the last tick played fade out, and the row start afresh. */
  #fadeOut(index: number): void {
    const { mixes, paces, playables, store } = this.#rows
    const pace = paces.at(index)
    const mix = mixes.at(index)
    const seconds = store.columns.fade[index]
    const isShown = this.#rows.layers.has(index)
      ? (mix?.weight ?? 0) > 0
      : (playables[index]?.clip ?? NO_CLIP) !== NO_CLIP && (!Number.isNaN(pace.time) || mix?.fade !== undefined)
    // There is no fade while the clock stands, since it would never end.
    const fades = isShown && seconds > 0 && !this.#isClockStopped && !this.clipSetAt(index)?.isDiscrete
    mixes.setFade(index, fades ? startFade(this.#sampler.playing(index, pace), mix?.fade, seconds) : undefined)
    paces.set(index, NaN, 0, false)
    if (!mix) return
    mix.x = NaN
    mix.y = NaN
    mix.leader = 0
  }

  /** A tick that runs during a pause, as in a rewind, does just what it would otherwise. */
  get #isClockStopped(): boolean {
    const { world } = this
    return !world.ticking && (world.paused || world.timeScale === 0)
  }

  #rowOf(entity: Entity): number {
    const index = this.world.entities.indexOf(entity)
    this.#rows.makeRoom(index + 1)
    return index
  }
}
