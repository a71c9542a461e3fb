import type { View } from '../view/view.js'
import type { FlatGroup } from './flat-group.js'
import type { FlatOrder } from './flat-order.js'
import type { FlatQueue, FlatRun } from './flat-queue.js'
import { RunMerger, type RunList } from './merged-runs.js'

/** The `renderOrder` of the first run, which puts runs after the layers of their depth, and the step to each next one. */
const FIRST_RUN = 2 ** 30
const RUN_STEP = 2 ** 20

type WritableRun = { -readonly [Key in keyof FlatRun]: FlatRun[Key] }

const rising = (a: number, b: number): number => a - b

/** Gives the queues of a view their runs, anew whenever one of them or a layer has changed. */
export class RunCutter {
  /** By their `order`. */
  readonly #queues: FlatQueue[] = []
  readonly #merger = new RunMerger(this.#queues)
  /** The depths of the layers as they were found, and the same in rising order. */
  readonly #depths: number[] = []
  #barriers: readonly number[] = []
  #depthCount = 0
  #isStale = false
  /** For `#handOut`: how many runs each queue has been given. */
  readonly #runCounts: number[] = []

  constructor(
    private readonly view: View,
    private readonly order: FlatOrder,
  ) {}

  add(queue: FlatQueue): void {
    const before = this.#queues.findLastIndex((other) => (other.options.order ?? 0) <= (queue.options.order ?? 0))
    this.#queues.splice(before + 1, 0, queue)
  }

  delete(queue: FlatQueue): void {
    const at = this.#queues.indexOf(queue)
    if (at >= 0) this.#queues.splice(at, 1)
    this.#isStale = true
  }

  cut(): void {
    const queues = this.#queues
    this.#followBarriers()
    for (let i = 0; i < queues.length; i++) {
      if (!queues[i].sort()) continue
      queues[i].hasChanged = true
      this.#isStale = true
    }
    if (!this.#isStale) return
    this.#isStale = false
    this.#merger.merge(this.view.world.entities.at, this.#barriers)
    for (const queue of queues) queue.sorted = queue.exact.sorted
    this.#handOut(this.#merger.runs)
  }

  #followBarriers(): void {
    const depths = this.#depths
    this.#depthCount = 0
    this.order.layers.forEach(this.#noteLayer)
    if (!this.#isStale && depths.length === this.#depthCount) return
    depths.length = this.#depthCount
    this.#barriers = depths.toSorted(rising)
    this.#isStale = true
  }

  readonly #noteLayer = ({ depth }: FlatGroup): void => {
    if (this.#depths[this.#depthCount] !== depth) this.#isStale = true
    this.#depths[this.#depthCount++] = depth
  }

  #handOut({ items, count }: RunList): void {
    const queues = this.#queues
    const counts = this.#runCounts
    for (let i = 0; i < queues.length; i++) counts[i] = 0
    for (let i = 0; i < count; i++) {
      const { start, end, depth } = items[i]
      const queue = queues[items[i].queue]
      const place = counts[items[i].queue]++
      const renderOrder = FIRST_RUN + i * RUN_STEP
      if (place === queue.runs.length) queue.runs.push({ start: -1, end, depth, renderOrder })
      const run: WritableRun = queue.runs[place]
      if (run.start === start && run.end === end && run.depth === depth && run.renderOrder === renderOrder) continue
      run.start = start
      run.end = end
      run.depth = depth
      run.renderOrder = renderOrder
      queue.hasChanged = true
    }
    for (let i = 0; i < queues.length; i++) {
      queues[i].runs.length = counts[i]
      queues[i].count = queues[i].exact.count
    }
  }
}
