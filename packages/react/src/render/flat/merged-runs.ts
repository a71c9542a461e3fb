import { byAge } from '#core'
import type { FlatQueue } from './flat-queue.js'

/** Consecutive entities of one queue. */
export interface MergedRun {
  /** The queue's place in the list that was merged. */
  queue: number
  start: number
  end: number
  depth: number
  /** How many barriers are behind it. */
  section: number
}

/** A list of runs whose objects are used again, so that a frame makes no garbage. */
export class RunList {
  readonly items: MergedRun[] = []
  count = 0

  add(queue: number, start: number, end: number, depth: number, section: number): void {
    if (this.count === this.items.length) this.items.push({ queue, start, end, depth, section })
    const run = this.items[this.count++]
    run.queue = queue
    run.start = start
    run.end = end
    run.depth = depth
    run.section = section
  }
}

/** Merges sorted queues into runs, in the exact painting order. It takes time by the run, and not by the entity. */
export class RunMerger {
  readonly runs = new RunList()
  /** For each queue, the place of its first entity that is in no run yet. */
  readonly #heads: number[] = []
  #entities: ArrayLike<number> = []

  constructor(private readonly queues: readonly FlatQueue[]) {}

  /** `barriers` are the rising depths of what else is painted. At equal depth a barrier is behind. */
  merge(entities: ArrayLike<number>, barriers: ArrayLike<number>): void {
    const { queues, runs } = this
    const heads = this.#heads
    this.#entities = entities
    for (let queue = 0; queue < queues.length; queue++) heads[queue] = 0
    runs.count = 0
    let section = 0
    for (let queue = this.#furthest(-1); queue >= 0;) {
      const { sorted, depths } = queues[queue].exact
      const start = heads[queue]
      const depth = depths[sorted[start]]
      while (section < barriers.length && barriers[section] <= depth) section++
      const rival = this.#furthest(queue)
      heads[queue] = this.#endOfRun(queue, rival, section < barriers.length ? barriers[section] : NaN)
      runs.add(queue, start, heads[queue], depth, section)
      queue = this.#furthest(-1)
    }
  }

  /** The queue, other than `except`, whose next entity is painted first, or -1. */
  #furthest(except: number): number {
    const heads = this.#heads
    let found = -1
    for (let queue = 0; queue < this.queues.length; queue++) {
      if (queue === except || heads[queue] === this.queues[queue].exact.count) continue
      if (found < 0 || this.#isBehind(queue, heads[queue], found)) found = queue
    }
    return found
  }

  /** Searches in steps that double while they succeed, so that both a short run and a long one are found quickly. */
  #endOfRun(queue: number, rival: number, barrier: number): number {
    const { sorted, depths, count } = this.queues[queue].exact
    let last = this.#heads[queue]
    let step = 1
    while (step > 0) {
      const place = last + step
      const belongs =
        place < count && !(depths[sorted[place]] >= barrier) && (rival < 0 || this.#isBehind(queue, place, rival))
      if (belongs) last = place
      step = belongs ? step * 2 : step >> 1
    }
    return last + 1
  }

  /** Whether the entity at a place in one queue is painted before the next entity of another. */
  #isBehind(queue: number, place: number, rival: number): boolean {
    const own = this.queues[queue].exact
    const other = this.queues[rival].exact
    const a = own.sorted[place]
    const b = other.sorted[this.#heads[rival]]
    if (own.depths[a] !== other.depths[b]) return own.depths[a] < other.depths[b]
    if (own.ranks[a] !== other.ranks[b]) return own.ranks[a] < other.ranks[b]
    return a === b ? queue < rival : byAge(this.#entities[a], this.#entities[b]) < 0
  }
}
