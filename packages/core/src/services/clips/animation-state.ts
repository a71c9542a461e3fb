import { listNames } from '../../base/errors/list-names.js'
import { PlaysetError } from '../../base/errors/playset-error.js'
import { grown } from '../../base/grown.js'
import { IndexSet } from '../../base/index-set.js'
import type { ComponentStore } from '../../kernel/ecs/component-store.js'
import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import type { Columns } from '../../kernel/ecs/schema.js'
import { TICK_TOLERANCE } from '../../kernel/loop/tick-tolerance.js'
import type { World } from '../../kernel/world/world-api.js'
import type { Animations, ClipOwner } from './animations.js'
import type { AnimationFinish, AnimatorSchema } from './animator.js'
import { startingTime, timeInClip, type Clip, type ClipSample, type ClipSet } from './clips.js'
import { fadingWeight, MAX_FADING_CLIPS, startFade, type Fade } from './fade.js'

/** Stands in for a clip that cannot be played, and finishes at once. */
const NO_CLIP: Clip = { name: '', duration: 0 }

/** An error lists at most this many clips. */
const MAX_LISTED = 60

/**
 * Runs every `Animator` of a world. All that it keeps is worked out from components or is only for drawing. Its arrays
 * are by entity index.
 */
export class AnimationState implements Animations {
  readonly clips: (Clip | undefined)[] = []
  /** Called for each entity that gets an `Animator`, before its clip is looked up. */
  readonly onAnimatorAdded: ((entity: Entity) => void)[] = []
  #clipListeners: readonly ((index: number) => void)[] = []
  readonly #fades: (Fade | undefined)[] = []
  /** The time that the last tick left, or NaN if no tick has played the clip. */
  #tickTimes: Float64Array = new Float64Array(0)
  /** How far the last tick moved the time. */
  #tickSteps: Float64Array = new Float64Array(0)
  #tickLoops: Uint8Array = new Uint8Array(0)
  /** The length of the clip that the last tick played, or NaN once that tick's pace no longer holds. */
  #lengths: Float64Array = new Float64Array(0)
  #unsteady: Uint32Array = new Uint32Array(0)
  readonly #fading: IndexSet
  readonly #clipSets: (ClipSet | undefined)[] = []
  readonly #owners: (ClipOwner | undefined)[] = []
  /** The entity that each set of clips was given to. A restore can put another at its index. */
  readonly #holders: Entity[] = []
  readonly #reported = new Set<string>()
  readonly #blend: ClipSample[] = Array.from({ length: 1 + MAX_FADING_CLIPS }, () => ({
    clip: undefined,
    time: 0,
    loop: false,
    weight: 0,
  }))
  #store: ComponentStore<AnimatorSchema> | undefined

  constructor(
    private readonly world: World,
    private readonly animator: Component<AnimatorSchema>,
    private readonly finishEvent: typeof AnimationFinish,
  ) {
    this.#fading = new IndexSet(world.capacity)
  }

  /** Looked up on first use, since that installs the Animator's system. */
  get #animators(): ComponentStore<AnimatorSchema> {
    return (this.#store ??= this.world.store(this.animator))
  }

  /** Gives an entity its clips, or takes them away. Its time and the name of its clip stay. */
  setClips(entity: Entity, clips: ClipSet | undefined, owner: ClipOwner | undefined): void {
    const index = this.#rowOf(entity)
    this.#clipSets[index] = clips
    this.#owners[index] = owner
    this.#holders[index] = entity
    this.findClip(entity)
  }

  /** Takes an entity's clips away, if it has them from `owner`. */
  removeClips(entity: Entity, owner: ClipOwner): void {
    if (this.#owners[this.world.entities.indexOf(entity)] === owner) this.setClips(entity, undefined, undefined)
  }

  replaceClipSet(entity: Entity, clips: ClipSet): void {
    const owner = this.#owners[this.world.entities.indexOf(entity)]
    if (owner) this.setClips(entity, clips, owner)
  }

  onClipChange(listener: (index: number) => void): () => void {
    this.#clipListeners = [...this.#clipListeners, listener]
    return () => {
      this.#clipListeners = this.#clipListeners.filter((other) => other !== listener)
    }
  }

  noteClipChange(index: number): void {
    const listeners = this.#clipListeners
    for (let i = 0; i < listeners.length; i++) listeners[i](index)
  }

  clipSetAt(index: number): ClipSet | undefined {
    return this.#clipSets[index]
  }

  /**
   * After a restore: takes away the clips that `owner` gave to simulated entities, and all that is out of date. It writes
   * no component.
   */
  forget(owner?: ClipOwner): void {
    const { at } = this.world.entities
    this.#makeRows(at.length - 1)
    for (let index = 0; index < this.clips.length; index++) {
      if (at[index] < 0) continue
      if (this.#holders[index] !== at[index] || this.#owners[index] === owner) {
        this.#clipSets[index] = undefined
        this.#owners[index] = undefined
      }
      this.#tickTimes[index] = NaN
      this.#fades[index] = undefined
      this.clips[index] = this.#clipSets[index] && this.#animators.has(index) ? this.#find(index) : undefined
      this.noteClipChange(index)
    }
  }

  addAnimator(entity: Entity): void {
    for (let i = 0; i < this.onAnimatorAdded.length; i++) this.onAnimatorAdded[i](entity)
    this.findClip(entity)
  }

  /** Looks up the clip that an `Animator` names. */
  findClip(entity: Entity): void {
    const index = this.#rowOf(entity)
    this.#tickTimes[index] = NaN
    this.#fades[index] = undefined
    this.clips[index] = undefined
    this.noteClipChange(index)
    if (!this.#animators.has(index)) return
    const clip = this.#find(index)
    this.clips[index] = clip
    this.#animators.writeUnchecked(index, { duration: clip?.duration ?? 0 })
  }

  restoreDuration(entity: Entity): void {
    const index = this.#rowOf(entity)
    // Not from `clips`, which is out of date if the same write named another clip.
    this.#animators.writeUnchecked(index, { duration: this.#find(index)?.duration ?? 0 })
  }

  switchClip(entity: Entity): void {
    const index = this.#rowOf(entity)
    const fade = this.#fadeFromCurrent(index)
    this.#animators.writeUnchecked(index, { time: 0, finished: false })
    this.findClip(entity)
    this.#fades[index] = fade
    if (fade) this.#fading.add(index)
  }

  seek(entity: Entity): void {
    const index = this.#rowOf(entity)
    if (this.#isClockStopped) this.#fades[index] = undefined
    this.#animators.writeUnchecked(index, { finished: false })
  }

  advance(dt: number): void {
    const { world, clips } = this

    if (this.#fading.size > 0) this.#advanceFades(dt)
    const animators = world.query(this.animator)
    // A column of the query is compared in each tick, so those that seldom change are taken from the store.
    const { time } = animators.columns(this.animator)
    const { columns } = this.#animators
    const { speed, loop, duration, finished } = columns
    const tickTimes = this.#tickTimes
    const tickSteps = this.#tickSteps
    const tickLoops = this.#tickLoops
    const lengths = this.#lengths
    const tolerance = dt * TICK_TOLERANCE
    const others = grown(this.#unsteady, animators.count)
    this.#unsteady = others
    this.#checkPaces(animators.indices, columns, dt)
    for (let n = 0, count = this.#advanceSteady(animators.indices, time, tolerance); n < count; n++) {
      const i = others[n]
      const step = speed[i] * dt || 0
      const clip = clips[i]
      if (!clip) continue
      if (clip === NO_CLIP && Number.isNaN(tickTimes[i])) this.#reportUnknownClip(i)
      const length = clip.duration
      lengths[i] = length
      if (duration[i] !== length) this.#animators.writeUnchecked(i, { duration: length })
      const from = startingTime(time[i] || 0, length, step, finished[i] !== 0)
      const next = from + step
      const loops = loop[i] !== 0 && length > 0
      // A clip with a speed of 0 stays finished at whichever end it had reached.
      const atStart = step < 0 ? next <= tolerance : step === 0 && from === 0 && finished[i] !== 0
      const atEnd = !loops && (length === 0 || atStart || (step >= 0 && next >= length - tolerance))
      const reached = atEnd ? (atStart ? 0 : length) : timeInClip(next, length, loops)
      tickSteps[i] = loops ? step : reached - from
      tickTimes[i] = reached
      time[i] = reached
      tickLoops[i] = loop[i]
      if (atEnd && finished[i] === 0) {
        world.emit(this.finishEvent, {
          entity: world.entities.at[i],
          clip: this.#animators.columns.clip[i] || clip.name,
        })
      }
      if (atEnd !== (finished[i] !== 0)) this.#animators.writeUnchecked(i, { finished: atEnd })
    }
  }

  /**
   * Keeps `#advanceSteady` from those that do not play on forwards just as in the last tick. As one loop, the two would
   * have more arrays than the processor has registers, and take twice as long.
   */
  #checkPaces(indices: Uint32Array, { speed, loop, duration, finished }: Columns<AnimatorSchema>, dt: number): void {
    const tickSteps = this.#tickSteps
    const tickLoops = this.#tickLoops
    const lengths = this.#lengths
    for (let n = 0; n < indices.length; n++) {
      const i = indices[n]
      const step = speed[i] * dt
      const isSame = step === tickSteps[i] && loop[i] === tickLoops[i] && lengths[i] === duration[i]
      if (!(isSame && step > 0 && finished[i] === 0)) lengths[i] = NaN
    }
  }

  /**
   * Advances those in the middle of a clip, which is most of a crowd. Lists the others in `#unsteady`, and gives their
   * number.
   */
  #advanceSteady(indices: Uint32Array, time: Float64Array, tolerance: number): number {
    const tickTimes = this.#tickTimes
    const tickSteps = this.#tickSteps
    const lengths = this.#lengths
    const others = this.#unsteady
    let count = 0
    for (let n = 0; n < indices.length; n++) {
      const i = indices[n]
      const now = time[i]
      const next = now + tickSteps[i]
      if (now === tickTimes[i] && next < lengths[i] - tolerance) {
        time[i] = next
        tickTimes[i] = next
      } else {
        others[count++] = i
      }
    }
    return count
  }

  blendAt(index: number): readonly Readonly<ClipSample>[] {
    const { alpha, tickRate } = this.world
    const animators = this.#animators
    const { time, speed, loop, finished } = animators.columns
    const blend = this.#blend
    const clip = animators.has(index) ? this.clips[index] : undefined
    const fade = clip && this.#fades[index]
    // Below zero for a fade that began between ticks, while frames are still short of the last one.
    const elapsed = fade ? fade.elapsed - (1 - alpha) / tickRate : 0
    const share = fade ? Math.max(0, Math.min(1, elapsed / fade.duration)) : 1

    const current = blend[0]
    const duration = clip ? clip.duration : 0
    const start = startingTime(time[index], duration, speed[index], finished[index] !== 0)
    current.clip = clip
    current.loop = loop[index] !== 0
    current.time = timeInClip(start - this.lead(index, time[index], alpha), duration, current.loop) || 0
    current.weight = share

    for (let i = 0; i < MAX_FADING_CLIPS; i++) {
      const sample = blend[i + 1]
      const old = fade && i < fade.from.length ? fade.from[i] : undefined
      sample.clip = old?.clip
      sample.weight = old ? fadingWeight(old, share) : 0
      if (!old) continue
      sample.loop = old.loop
      sample.time = timeInClip(old.time + elapsed * old.speed, old.clip.duration, old.loop) || 0
    }
    return blend
  }

  isFading(index: number): boolean {
    return this.#fades[index] !== undefined
  }

  lead(index: number, time: number, alpha: number): number {
    return time === this.#tickTimes[index] ? this.#tickSteps[index] * (1 - alpha) : 0
  }

  #advanceFades(dt: number): void {
    const fades = this.#fades
    const fading = this.#fading
    for (let n = fading.size - 1; n >= 0; n--) {
      const index = fading.items[n]
      const fade = fades[index]
      if (fade) fade.elapsed += dt
      // Frames lag a tick behind, so a fade is kept for one tick past its end.
      if (fade && fade.elapsed < fade.duration + dt) continue
      fades[index] = undefined
      fading.flags[index] = 0
      fading.items[n] = fading.items[--fading.size]
    }
  }

  get #isClockStopped(): boolean {
    return this.world.paused || this.world.timeScale === 0
  }

  /** Whether a tick would move no clip, so that a host may sleep. */
  isAtRest(): boolean {
    const { columns } = this.#animators
    return this.world.query(this.animator).indices.every((index) => {
      const clip = this.clips[index]
      if (!clip) return true
      const time = columns.time[index]
      // Frames are still catching up with the last tick that moved it.
      if (time !== this.#tickTimes[index] || this.#tickSteps[index] !== 0 || this.#fades[index]) return false
      const speed = columns.speed[index]
      const loops = columns.loop[index] !== 0 && clip.duration > 0
      if (columns.finished[index] === 0) return speed === 0 && (loops || time < clip.duration)
      return !loops && (time === 0 ? speed <= 0 || clip.duration === 0 : speed >= 0 && time === clip.duration)
    })
  }

  #fadeFromCurrent(index: number): Fade | undefined {
    const clip = this.clips[index]
    const earlier = this.#fades[index]
    const time = this.#tickTimes[index]
    const duration = this.#animators.columns.fade[index]
    // There is no fade while the clock stands, since it would never end, nor from a clip that no tick has played.
    if (!clip || clip === NO_CLIP || !(duration > 0) || this.#isClockStopped) return undefined
    if (Number.isNaN(time) && !earlier) return undefined
    const speed = this.#tickSteps[index] * this.world.tickRate
    return startFade({ clip, time: time || 0, speed, loop: this.#tickLoops[index] !== 0 }, earlier, duration)
  }

  #find(index: number): Clip | undefined {
    const clips = this.#clipSets[index]
    const name = this.#animators.columns.clip[index]
    if (!clips || (clips.isStill && name === '')) return undefined
    return (name === '' ? clips.byName.values().next().value : clips.byName.get(name)) ?? NO_CLIP
  }

  /** Reported by a tick and not by the write, since a model and its clip change one after the other. */
  #reportUnknownClip(index: number): void {
    const { world } = this
    const entity = world.entities.at[index]
    const owner = this.#owners[index]!
    const name = this.#animators.columns.clip[index]
    const url = owner.urlOf(entity)
    // A crowd shares one error.
    const key = `${url} ${name}`
    if (this.#reported.has(key) || owner.hasFailed(entity)) return
    this.#reported.add(key)
    const listed = listNames([...this.#clipSets[index]!.byName.keys()], MAX_LISTED)
    const advice = listed ? `Use one of: ${listed}.` : 'It has no clips at all.'
    const message = `${url} has no clip "${name}" for ${world.describe(entity)}. ${advice}`
    world.report(new PlaysetError('UNKNOWN_CLIP', message, { entity }))
  }

  #rowOf(entity: Entity): number {
    const index = this.world.entities.indexOf(entity)
    this.#makeRows(index)
    return index
  }

  #makeRows(index: number): void {
    while (this.clips.length <= index) {
      this.#holders.push(0)
      this.clips.push(undefined)
      this.#fades.push(undefined)
      this.#clipSets.push(undefined)
      this.#owners.push(undefined)
    }
    this.#tickTimes = grown(this.#tickTimes, index + 1)
    this.#tickSteps = grown(this.#tickSteps, index + 1)
    this.#tickLoops = grown(this.#tickLoops, index + 1)
    this.#lengths = grown(this.#lengths, index + 1)
  }
}
