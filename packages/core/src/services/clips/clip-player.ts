import { TICK_TOLERANCE } from '../../kernel/loop/tick-tolerance.js'
import type { AnimatorRows } from './animator-rows.js'
import { areInStep, listPassed, type Marker, type Span } from './clip-events.js'
import { startingTime, timeInClip } from './clips.js'
import { AnimationFinish, ClipEvent } from './events.js'
import { easePoint, easeWeight } from './mixes.js'
import type { Playable } from './playable.js'

/** Moves every `Animator` on by a tick, and emits its events. */
export class ClipPlayer {
  readonly #span: Span = { from: 0, to: 0, step: 0, length: 0, loops: false, wasFinished: false, isFinished: false }
  readonly #passed: Marker[] = []

  constructor(private readonly rows: AnimatorRows) {}

  advance(dt: number): void {
    const { world, component, store, paces, mixes, playables } = this.rows
    const animators = world.query(component)
    // A column of the query is compared in each tick, so those that seldom change are taken from the store.
    const { time } = animators.columns(component)
    if (this.rows.unreported.size > 0) this.#reportProblems()
    mixes.advanceFades(dt)
    if (this.rows.layers.size > 0) this.#advanceWeights(dt)
    const count = paces.advanceSteady(animators.indices, time, store.columns, dt)
    for (let n = 0; n < count; n++) {
      const index = paces.unsteady[n]
      const playable = playables[index]
      if (playable) this.#play(index, playable, dt)
    }
  }

  /** Whether a tick would change nothing, so that a host may sleep. */
  isAtRest(index: number): boolean {
    const { store, paces, mixes, playables, unreported } = this.rows
    const { columns } = store
    const playable = playables[index]
    const mix = mixes.at(index)
    if (mix?.fade || unreported.has(index)) return false
    const wanted = this.rows.layers.has(index) ? this.rows.wantedWeight(index) : undefined
    if (wanted !== undefined && (mix?.weight !== wanted || mix.earlierWeight !== wanted)) return false
    if (!playable) return true
    const { x, y } = columns.blend
    const isBlendAtRest =
      mix && mix.x === x[index] && mix.y === y[index] && mix.earlierX === mix.x && mix.earlierY === mix.y
    if (playable.blend && !isBlendAtRest) return false
    const time = columns.time[index]
    // Frames are still catching up with the last tick that moved it.
    if (time !== paces.times[index] || paces.steps[index] !== 0) return false
    const speed = columns.speed[index]
    const duration = columns.duration[index]
    const loops = columns.loop[index] !== 0 && duration > 0
    if (columns.finished[index] === 0) return speed === 0 && (loops || time < duration)
    return !loops && (time === 0 ? speed <= 0 || duration === 0 : speed >= 0 && time === duration)
  }

  /** Reported by a tick and not by the write, since a model and its clip change one after the other. */
  #reportProblems(): void {
    const { unreported, playables, bindings, store } = this.rows
    for (const index of unreported) {
      unreported.delete(index)
      if (store.has(index) && playables[index]) bindings.report(index, playables[index])
    }
  }

  #advanceWeights(dt: number): void {
    const { rows } = this
    for (const index of rows.layers) {
      if (!rows.store.has(index)) continue
      const mix = rows.mixes.ensure(index)
      if (Number.isNaN(mix.weight)) mix.weight = rows.startingWeight(index)
      easeWeight(mix, rows.wantedWeight(index), dt, rows.store.columns.fade[index])
    }
  }

  #play(index: number, playable: Playable, dt: number): void {
    const { world, store, paces } = this.rows
    const { time, speed, loop, duration, finished } = store.columns
    const tolerance = dt * TICK_TOLERANCE
    const step = speed[index] * dt || 0
    const wasFinished = finished[index] !== 0
    const length = playable.blend ? this.#advanceBlend(index, playable, dt) : playable.clip.duration
    if (duration[index] !== length) store.writeUnchecked(index, { duration: length })
    const from = startingTime(time[index] || 0, length, step, wasFinished)
    const next = from + step
    const loops = loop[index] !== 0 && length > 0
    // A clip with a speed of 0 stays finished at whichever end it had reached.
    const atStart = step < 0 ? next <= tolerance : step === 0 && from === 0 && wasFinished
    const atEnd = !loops && (length === 0 || atStart || (step >= 0 && next >= length - tolerance))
    const reached = atEnd ? (atStart ? 0 : length) : timeInClip(next, length, loops)
    time[index] = reached
    paces.set(index, reached, speed[index], loop[index] !== 0)
    paces.steps[index] = loops || reached === next ? step : reached - from
    if (!playable.blend && !playable.markers) paces.lengths[index] = length

    if (playable.markers) {
      const span = this.#span
      const unit = playable.blend && length > 0 ? length : 1
      span.from = timeInClip(from, length, loops) / unit
      span.to = reached / unit
      span.step = step / unit
      span.length = length / unit
      span.loops = loops
      span.wasFinished = wasFinished && !loops
      span.isFinished = atEnd
      this.#emitEvents(index, playable, span)
    }
    if (atEnd && !wasFinished) {
      world.emit(AnimationFinish, { entity: world.entities.at[index], clip: playable.shownName })
    }
    if (atEnd !== wasFinished) store.writeUnchecked(index, { finished: atEnd })
  }

  /** Gives the length of the blend's cycle. Its time is stretched to that, so that it stays at the same part of it. */
  #advanceBlend(index: number, { blend }: Playable, dt: number): number {
    const { rows } = this
    const { blend: point, fade, time, duration } = rows.store.columns
    const mix = rows.mixes.ensure(index)
    const isNew = Number.isNaN(mix.x)
    const x = Number.isFinite(point.x[index]) ? point.x[index] : 0
    const y = Number.isFinite(point.y[index]) ? point.y[index] : 0
    easePoint(mix, x, y, dt, rows.bindings.clipSetAt(index)!.isDiscrete ? 0 : fade[index])
    blend!.weigh(mix.x, mix.y)
    const { heaviest, duration: length } = blend!
    if (isNew) mix.leader = heaviest
    else if (length !== duration[index] && duration[index] > 0) time[index] = (time[index] / duration[index]) * length
    const { clip } = blend!.members[heaviest]
    if (clip !== rows.clips[index]) rows.setClip(index, clip)
    return length
  }

  #emitEvents(index: number, playable: Playable, span: Span): void {
    const { world, mixes, store } = this.rows
    const { blend } = playable
    const markers = span.loops ? playable.loopMarkers! : playable.markers!
    let clip = playable.shownName
    let leader = 0
    if (blend) {
      const mix = mixes.at(index)!
      const { heaviest } = blend
      // The blend may have lost clips since, through a prop or a newer release of the game.
      const last = markers[mix.leader] ?? []
      if (mix.leader !== heaviest && areInStep(last, markers[heaviest], span.from, span.step < 0)) mix.leader = heaviest
      leader = mix.leader
      clip = blend.members[leader].name
    }
    if (this.rows.layers.has(index) && !(store.columns.weight[index] > 0)) return
    const passed = this.#passed
    listPassed(markers[leader], span, passed)
    for (let i = 0; i < passed.length; i++) {
      world.emit(ClipEvent, { entity: world.entities.at[this.rows.eventOwnerOf(index)], clip, name: passed[i].name })
    }
    passed.length = 0
  }
}
