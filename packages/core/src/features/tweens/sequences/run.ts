import { defineEvent, entityRef, type Entity, type EventType, type World } from '../../../engine.js'
import { totalTicks, type AnyValues } from '../options.js'
import { Tweens } from '../tweens.js'
import { perform } from './perform.js'
import type { Node, Program } from './program.js'

/**
 * Marks the place among a tick's events at which a sequence began to wait. Listeners hear events in order, so what they
 * hear after it is new to that step, and the click that started a dialogue does not also end its first line.
 */
export const SequenceWait = /* @__PURE__ */ defineEvent('playset/SequenceWait', {
  /** Negative for a sequence that is only for show, so that the event is not saved. */
  entity: /* @__PURE__ */ entityRef(),
  id: 0,
  step: 0,
})

/** In `Run.counts`: the step has ended. */
const DONE = -1
/** In `Run.marks`: a step that waits for an event has heard its `SequenceWait`. */
export const LISTENING = 1

/** What a sequence was started with. */
export interface RunSettings {
  readonly id: number
  readonly program: Program
  /** The entity that it ends with, or 0. */
  readonly owner: Entity
  /** The scope that it ends with, or 0. */
  readonly scope: number
  readonly whileFrozen: boolean
}

/** One sequence that is being played. */
export class Run {
  /** By step: for a list, which of its steps plays, and for one that takes time, the ticks that are left. */
  readonly counts: number[]
  /** By step: the id of its tween while that plays, or `LISTENING`, and otherwise 0. */
  readonly marks: number[]
  /** The tick that started it, which does not count towards its first step. */
  startTick = -1
  /** Whether it was cancelled or has finished. A hook of one of its steps may cancel it. */
  isOver = false
  isSkipping = false
  readonly #nodes: readonly Node[]
  #isBusy = false

  constructor(
    private readonly world: World,
    readonly settings: RunSettings,
    /** The plays that follow this one. */
    public repeats: number,
  ) {
    this.#nodes = settings.program.nodes
    this.counts = this.#nodes.map(() => DONE)
    this.marks = this.#nodes.map(() => 0)
  }

  get isAtEnd(): boolean {
    return this.counts[0] === DONE && this.repeats === 0 && !this.#isBusy
  }

  /** `Infinity` while it waits for nothing but events, or tweens that never end. */
  get ticksToNextStep(): number {
    return this.counts[0] === DONE ? 0 : this.#ticksLeft(0)
  }

  start(): void {
    this.#work(() => this.#begin(0))
  }

  advance(ticks: number): void {
    // A hook of one of its steps has asked to skip it, which `#work` does once that step is done.
    if (!this.#isBusy) this.#work(() => this.#play(ticks))
  }

  /** Ends the steps that wait for this event. The sequence goes on at its next `advance`. */
  hear(type: EventType, event: AnyValues): void {
    for (let step = 0; step < this.marks.length; step++) {
      const node = this.#nodes[step]
      if (node.kind !== 'waitFor' || this.marks[step] !== LISTENING || node.event !== type.name) continue
      if (this.#matches(type, event, node.values)) this.counts[step] = 0
    }
  }

  listen(step: number): void {
    if (this.counts[step] > 0) this.marks[step] = LISTENING
  }

  cancel(): void {
    this.isOver = true
    for (const [step, node] of this.#nodes.entries()) if (node.kind === 'tween') this.world.cancel(this.marks[step])
  }

  #work(work: () => void): void {
    this.#isBusy = true
    try {
      work()
      // It goes from each step's end to the next, so that steps which play side by side keep their order.
      while (this.isSkipping && !this.isOver && (this.counts[0] !== DONE || this.repeats > 0)) {
        if (this.repeats === Infinity) this.repeats = 0
        this.#play(this.ticksToNextStep)
      }
    } finally {
      this.#isBusy = false
    }
  }

  /** It begins at most one new play, so that steps which take no time cannot hang a tick. */
  #play(ticks: number): void {
    this.#advance(0, ticks)
    if (this.counts[0] !== DONE || this.repeats === 0 || this.isOver) return
    const { entities } = this.settings.program
    if (entities.length > 0 && !entities.some((entity) => this.world.isAlive(entity))) {
      this.repeats = 0
      return
    }
    this.repeats--
    this.#begin(0)
  }

  #begin(step: number): void {
    const { world, counts, settings } = this
    const node = this.#nodes[step]
    if (this.isOver) return
    counts[step] = 0
    if (node.kind === 'list') {
      if (node.children.length > 0) this.#begin(node.children[0])
    } else if (node.kind === 'together') {
      for (const child of node.children) this.#begin(child)
    } else if (node.kind === 'wait') {
      counts[step] = node.ticks
    } else if (node.kind === 'waitFor') {
      counts[step] = node.ticks
      if (!this.isSkipping) world.emit(SequenceWait, { entity: Math.min(0, settings.id), id: settings.id, step })
    } else if (node.kind === 'tween') {
      counts[step] = totalTicks(node.timing)
      this.marks[step] = perform(world, node, settings.whileFrozen)
      if (this.isOver) world.cancel(this.marks[step])
    } else if (
      node.kind === 'set' ||
      node.kind === 'destroy' ||
      (node.kind === 'emit' && (node.whenSkipped || !this.isSkipping))
    ) {
      perform(world, node, settings.whileFrozen)
    }
    this.#settle(step)
  }

  #advance(step: number, ticks: number): void {
    const { counts } = this
    const node = this.#nodes[step]
    if (counts[step] === DONE || this.isOver) return
    if (node.kind === 'list') this.#advance(node.children[counts[step]], ticks)
    else if (node.kind === 'together') for (const child of node.children) this.#advance(child, ticks)
    else counts[step] = Math.max(0, this.#ticksLeft(step) - ticks)
    this.#settle(step)
  }

  /** Ends a step that has nothing left to do. A list first goes on to its next steps. */
  #settle(step: number): void {
    const { counts, marks } = this
    const node = this.#nodes[step]
    if (node.kind === 'list') {
      const { children } = node
      while (counts[step] < children.length && counts[children[counts[step]]] === DONE && !this.isOver) {
        counts[step]++
        if (counts[step] < children.length) this.#begin(children[counts[step]])
      }
      if (counts[step] === children.length) counts[step] = DONE
    } else if (node.kind === 'together') {
      for (const child of node.children) if (counts[child] !== DONE) return
      counts[step] = DONE
    } else if (counts[step] === 0) {
      // Its tween has finished by now, unless the sequence is being skipped.
      if (node.kind === 'tween' && marks[step] !== 0) this.world.service(Tweens).skip(marks[step])
      counts[step] = DONE
      marks[step] = 0
    }
  }

  #ticksLeft(step: number): number {
    const node = this.#nodes[step]
    const count = this.counts[step]
    if (count === DONE) return Infinity
    if (node.kind === 'list') return this.#ticksLeft(node.children[count])
    if (node.kind === 'together') return Math.min(...node.children.map((child) => this.#ticksLeft(child)))
    return this.isSkipping && (node.kind === 'waitFor' || count === Infinity) ? 0 : count
  }

  #matches({ fields }: EventType, event: AnyValues, wanted: AnyValues): boolean {
    for (const name in wanted) {
      if (event[name] === wanted[name]) continue
      const isTarget = fields[name]?.kind === 'entity' || fields[name]?.kind === 'target'
      const entity = isTarget ? this.#entityOf(wanted[name]) : undefined
      if (entity === undefined || entity !== this.#entityOf(event[name])) return false
    }
    return true
  }

  #entityOf(target: unknown): Entity | undefined {
    return typeof target === 'string' ? this.world.find(target) : (target as Entity)
  }
}
