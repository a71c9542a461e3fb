import type { Entity } from '../ecs/entities.js'
import { grown, IndexSet } from '../ecs/index-set.js'
import type { Columns } from '../ecs/schema.js'
import { defineService } from '../ecs/services.js'
import { PlaysetError } from '../errors/playset-error.js'
import { TICK_TOLERANCE } from '../loop/loop.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import { AnimationFinish, Animator } from './animator.js'
import { startingTime, timeInClip, type Clip, type ClipSource } from './clips.js'
import { startFade, type Fade } from './fade.js'

/** Stands in for a clip that cannot be played, and finishes at once. */
const NO_CLIP: Clip = { name: '', duration: 0 }

/** An error lists at most this many clips. */
const MAX_LISTED = 60

/**
 * Runs every `Animator` of a world. All that it keeps is worked out from components or is only for drawing. Its arrays
 * are by entity index.
 */
export class Animations {
  /** What each `Animator` plays; `undefined` while it has nothing to take clips from. */
  readonly clips: (Clip | undefined)[] = []
  readonly fades: (Fade | undefined)[] = []
  /** The time that the last tick left, or NaN if no tick has played the clip. */
  #tickTimes: Float64Array = new Float64Array(0)
  /** How far the last tick moved the time. */
  #tickSteps: Float64Array = new Float64Array(0)
  #tickLoops: Uint8Array = new Uint8Array(0)
  /** The length of the clip that the last tick played. */
  #lengths: Float64Array = new Float64Array(0)
  #unsteady: Uint32Array = new Uint32Array(0)
  readonly #fading: IndexSet
  readonly #sources: (ClipSource | undefined)[] = []
  /** Whom each source was given to. A restore can put another entity at an index. */
  readonly #holders: Entity[] = []
  readonly #reported = new Set<string>()
  /** The systems as they were when this one was last told how to say that it is idle. */
  #schedule: unknown

  constructor(private readonly world: WorldInternals) {
    this.#fading = new IndexSet(world.capacity)
  }

  /** Gives an entity its clips, or takes them away. Its time and the name of its clip stay. */
  setSource(entity: Entity, source: ClipSource | undefined): void {
    const index = this.#rowOf(entity)
    this.#sources[index] = source
    this.#holders[index] = entity
    this.load(entity)
  }

  /** Takes away the clips that `owner` gave to simulated entities, and all that is out of date. Writes no component. */
  forget(owner?: string): void {
    const { entities, registry } = this.world
    const animators = registry.store(Animator)
    if (entities.at.length > 0) this.#makeRows(entities.at.length - 1)
    for (let index = 0; index < this.clips.length; index++) {
      if (entities.at[index] < 0) continue
      const isStale = this.#holders[index] !== entities.at[index] || this.#sources[index]?.owner === owner
      if (isStale) this.#sources[index] = undefined
      this.#tickTimes[index] = NaN
      this.fades[index] = undefined
      this.clips[index] = this.#sources[index] && animators.has(index) ? this.#find(index) : undefined
    }
  }

  sourceAt(index: number): ClipSource | undefined {
    return this.#sources[index]
  }

  /** Looks up the clip that an `Animator` names. */
  load(entity: Entity): void {
    const index = this.#rowOf(entity)
    this.#tickTimes[index] = NaN
    this.fades[index] = this.clips[index] = undefined
    if (!this.world.has(entity, Animator)) return
    const clip = (this.clips[index] = this.#find(index))
    this.#write(index, { duration: clip?.duration ?? 0 })
  }

  restoreDuration(entity: Entity): void {
    const index = this.#rowOf(entity)
    // Not from `clips`, which is out of date if the same write named another clip.
    this.#write(index, { duration: this.#find(index)?.duration ?? 0 })
  }

  switchClip(entity: Entity): void {
    const index = this.#rowOf(entity)
    const fade = this.#fadeFromCurrent(index)
    this.#write(index, { time: 0, finished: false })
    this.load(entity)
    this.fades[index] = fade
    if (fade) this.#fading.add(index)
  }

  seek(entity: Entity): void {
    const index = this.#rowOf(entity)
    if (this.#isClockStopped) this.fades[index] = undefined
    this.#write(index, { finished: false })
  }

  advance(dt: number): void {
    const { world, clips } = this
    if (this.#schedule !== world.schedule.added) this.#reportIdleness()
    if (this.#fading.size > 0) this.#advanceFades(dt)
    const animators = world.query(Animator)
    const columns = animators.columns(Animator)
    const { time, speed, loop, duration, finished } = columns
    const tickTimes = this.#tickTimes
    const tickSteps = this.#tickSteps
    const tickLoops = this.#tickLoops
    const lengths = this.#lengths
    const tolerance = dt * TICK_TOLERANCE
    const others = (this.#unsteady = grown(this.#unsteady, animators.count))
    for (let n = 0, count = this.#advanceSteady(animators.indices, columns, dt); n < count; n++) {
      const i = others[n]
      const step = speed[i] * dt || 0
      const clip = clips[i]
      if (!clip) continue
      if (clip === NO_CLIP && Number.isNaN(tickTimes[i])) this.#reportUnknownClip(i)
      const length = (lengths[i] = duration[i] = clip.duration)
      const from = startingTime(time[i] || 0, length, step, finished[i] !== 0)
      const next = from + step
      const loops = loop[i] !== 0 && length > 0
      // One that is stopped stays finished at whichever end it had reached.
      const atStart = step < 0 ? next <= tolerance : step === 0 && from === 0 && finished[i] !== 0
      const atEnd = !loops && (length === 0 || atStart || (step >= 0 && next >= length - tolerance))
      const reached = atEnd ? (atStart ? 0 : length) : timeInClip(next, length, loops)
      tickSteps[i] = loops ? step : reached - from
      tickTimes[i] = time[i] = reached
      tickLoops[i] = loop[i]
      if (atEnd && finished[i] === 0) {
        world.emit(AnimationFinish, {
          entity: world.entities.at[i],
          clip: (this.#read(i, 'clip') as string) || clip.name,
        })
      }
      finished[i] = atEnd ? 1 : 0
    }
  }

  /**
   * Advances those in the middle of a clip and at the same pace as in the last tick, which is most of a crowd. Lists the
   * others in `#unsteady`, and gives their number. With no call in it, the loop checks its arrays only once.
   */
  #advanceSteady(indices: ArrayLike<number>, columns: Columns<typeof Animator.schema>, dt: number): number {
    const { time, speed, loop, duration, finished } = columns
    const tickTimes = this.#tickTimes
    const tickSteps = this.#tickSteps
    const tickLoops = this.#tickLoops
    const lengths = this.#lengths
    const others = this.#unsteady
    const tolerance = dt * TICK_TOLERANCE
    let count = 0
    for (let n = 0; n < indices.length; n++) {
      const i = indices[n]
      const now = time[i]
      const step = speed[i] * dt
      const length = lengths[i]
      const isSame = now === tickTimes[i] && step === tickSteps[i] && loop[i] === tickLoops[i] && length === duration[i]
      if (isSame && step > 0 && now + step < length - tolerance && finished[i] === 0)
        tickTimes[i] = time[i] = now + step
      else others[count++] = i
    }
    return count
  }

  /** How far `time` is ahead of what a frame should show, `alpha` of the way through the last tick. */
  lead(index: number, time: number, alpha: number): number {
    return time === this.#tickTimes[index] ? this.#tickSteps[index] * (1 - alpha) : 0
  }

  #advanceFades(dt: number): void {
    const { fades } = this
    const fading = this.#fading
    for (let n = fading.size - 1; n >= 0; n--) {
      const index = fading.items[n]
      const fade = fades[index]
      // Frames lag a tick behind, so a fade is kept for one tick past its end.
      if (fade && (fade.elapsed += dt) < fade.duration + dt) continue
      fades[index] = undefined
      fading.flags[index] = 0
      fading.items[n] = fading.items[--fading.size]
    }
  }

  get #isClockStopped(): boolean {
    return this.world.paused || this.world.timeScale === 0
  }

  /** Lets a host sleep while nothing plays. By default a system counts as busy while any entity has its component. */
  #reportIdleness(): void {
    const { added } = this.world.schedule
    for (const system of added) if (system.owner === Animator.name) system.isIdle = () => this.#isAtRest()
    this.#schedule = added
  }

  #isAtRest(): boolean {
    return this.world.query(Animator).indices.every((index) => {
      const clip = this.clips[index]
      if (!clip) return true
      const time = this.#read(index, 'time') as number
      // Frames are still catching up with the last tick that moved it.
      if (time !== this.#tickTimes[index] || this.#tickSteps[index] !== 0 || this.fades[index]) return false
      const speed = this.#read(index, 'speed') as number
      const loops = this.#read(index, 'loop') !== 0 && clip.duration > 0
      if (this.#read(index, 'finished') === 0) return speed === 0 && (loops || time < clip.duration)
      return !loops && (time === 0 ? speed <= 0 || clip.duration === 0 : speed >= 0 && time === clip.duration)
    })
  }

  #fadeFromCurrent(index: number): Fade | undefined {
    const clip = this.clips[index]
    const earlier = this.fades[index]
    const time = this.#tickTimes[index]
    const duration = this.#read(index, 'fade') as number
    // A paused fade would hide the new clip for good, and a clip that no tick has played was never seen.
    if (!clip || clip === NO_CLIP || !(duration > 0) || this.#isClockStopped) return undefined
    if (Number.isNaN(time) && !earlier) return undefined
    const speed = this.#tickSteps[index] * this.world.tickRate
    return startFade({ clip, time: time || 0, speed, loop: this.#tickLoops[index] !== 0 }, earlier, duration)
  }

  #find(index: number): Clip | undefined {
    const source = this.#sources[index]
    const name = this.#read(index, 'clip') as string
    if (!source || (source.isStill && name === '')) return undefined
    return source.find(name || source.names()[0]) ?? NO_CLIP
  }

  /** At the tick, since a model and its clip change one after the other, and need not match in between. */
  #reportUnknownClip(index: number): void {
    const source = this.#sources[index]!
    const name = this.#read(index, 'clip') as string
    const key = `${source.url} ${name}`
    // A crowd shares one error.
    if (this.#reported.has(key) || source.hasFailed) return
    const names = source.names()
    this.#reported.add(key)
    const entity = this.world.entities.at[index]
    const listed = names.slice(0, MAX_LISTED).join(', ') + (names.length > MAX_LISTED ? ', ...' : '')
    const advice = listed ? `Use one of: ${listed}.` : 'It has no clips at all.'
    const message = `${source.url} has no clip "${name}" for ${this.world.describe(entity)}. ${advice}`
    this.world.faults.announce(new PlaysetError('UNKNOWN_CLIP', message, { entity }))
  }

  #read(index: number, field: keyof (typeof Animator)['schema']): unknown {
    return this.world.registry.store(Animator).table.column(field)[index]
  }

  /** Writes without running the hooks that led here. */
  #write(index: number, values: { time?: number; duration?: number; finished?: boolean }): void {
    const store = this.world.registry.store(Animator)
    store.changes.mark(index)
    store.table.write(index, values)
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
      this.fades.push(undefined)
      this.#sources.push(undefined)
    }
    this.#tickTimes = grown(this.#tickTimes, index + 1)
    this.#tickSteps = grown(this.#tickSteps, index + 1)
    this.#tickLoops = grown(this.#tickLoops, index + 1)
    this.#lengths = grown(this.#lengths, index + 1)
  }
}

export const Playback = /* @__PURE__ */ defineService('playset/Playback', {
  create: (world) => new Animations(internalsOf(world)),
  restore: (animations) => animations.forget(),
})
