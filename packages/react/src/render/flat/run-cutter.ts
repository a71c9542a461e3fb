import type { View } from '../view/view.js'
import type { FlatGroup } from './flat-group.js'
import type { FlatOrder } from './flat-order.js'
import type { FlatQueue, FlatRun } from './flat-queue.js'
import { RunMerger, type RunList } from './merged-runs.js'
import { RunJoiner } from './run-joiner.js'
import { SceneObjects } from './scene-objects.js'

/** The `renderOrder` of the first run, which puts runs after the layers of their depth, and the step to each next one. */
const FIRST_RUN = 2 ** 30
const RUN_STEP = 2 ** 20

type WritableRun = { -readonly [Key in keyof FlatRun]: FlatRun[Key] }

/** Where a three.js object goes that has nothing flat behind it. */
const BEHIND_ALL = -(2 ** 24) + 1

/** Gives the queues of a view their runs, anew whenever one of them, a layer or a see-through object has changed. */
export class RunCutter {
  /** By their `order`. */
  readonly #queues: FlatQueue[] = []
  readonly #merger = new RunMerger(this.#queues)
  readonly #joiner: RunJoiner
  readonly #objects: SceneObjects
  /** The depths of the barriers, which are the layers and then the three.js objects, and the same in rising order. */
  readonly #depths: number[] = []
  #barriers: Float64Array = new Float64Array(0)
  #layerCount = 0
  #depthCount = 0
  #isStale = false
  /** For `#handOut`: how many runs each queue has been given. */
  readonly #runCounts: number[] = []

  constructor(
    private readonly view: View,
    private readonly order: FlatOrder,
  ) {
    this.#joiner = new RunJoiner(view, this.#queues)
    this.#objects = new SceneObjects(view, order)
  }

  add(queue: FlatQueue): void {
    const before = this.#queues.findLastIndex((other) => (other.options.order ?? 0) <= (queue.options.order ?? 0))
    this.#queues.splice(before + 1, 0, queue)
    this.#isStale = true
  }

  delete(queue: FlatQueue): void {
    const at = this.#queues.indexOf(queue)
    if (at >= 0) this.#queues.splice(at, 1)
    this.#isStale = true
  }

  cut(): void {
    const queues = this.#queues
    const joiner = this.#joiner
    this.#followBarriers()
    let hasMoved = joiner.screen.followCamera()
    for (let i = 0; i < queues.length; i++) {
      hasMoved ||= queues[i].wasSet
      queues[i].wasSet = false
      if (!queues[i].sort()) continue
      queues[i].hasChanged = true
      this.#isStale = true
    }
    if (this.#isStale) this.#merger.merge(this.view.world.entities.at, this.#barriers)
    if (this.#isStale || (joiner.hasMeasured && (hasMoved || this.#hasMovedMember()))) {
      if (joiner.hasJoined) for (let i = 0; i < queues.length; i++) queues[i].hasChanged = true
      joiner.join(this.#merger.runs)
      this.#handOut(joiner.runs)
    }
    this.#isStale = false
    this.#objects.place(this.#groupBehind)
    for (let i = 0; i < queues.length; i++) queues[i].options.onArranged?.()
  }

  depthBehind(depth: number): number {
    let found = -Infinity
    for (const other of this.#objects.depths) if (other < depth && other > found) found = other
    for (const { exact } of this.#queues) {
      let low = 0
      for (let high = exact.count; low < high;) {
        const middle = (low + high) >> 1
        if (exact.depths[exact.sorted[middle]] < depth) low = middle + 1
        else high = middle
      }
      if (low > 0) found = Math.max(found, exact.depths[exact.sorted[low - 1]])
    }
    return found
  }

  dispose(): void {
    this.#objects.free()
  }

  /** The depth of the last run or layer that is painted before a three.js object at a depth. */
  readonly #groupBehind = (depth: number): number => {
    const { items, count } = this.#joiner.runs
    let low = 0
    for (let high = count; low < high;) {
      const middle = (low + high) >> 1
      if (items[middle].depth < depth) low = middle + 1
      else high = middle
    }
    let found = low > 0 ? items[low - 1].depth : BEHIND_ALL
    for (let i = 0; i < this.#layerCount; i++) if (this.#depths[i] <= depth) found = Math.max(found, this.#depths[i])
    return found
  }

  #hasMovedMember(): boolean {
    const { items, size } = this.view.poses.changed
    for (const queue of this.#queues) for (let i = 0; i < size; i++) if (queue.has(items[i])) return true
    return false
  }

  #followBarriers(): void {
    const depths = this.#depths
    this.#depthCount = 0
    this.order.layers.forEach(this.#noteLayer)
    this.#layerCount = this.#depthCount
    this.#objects.find()
    this.#objects.depths.forEach(this.#noteDepth)
    if (!this.#isStale && depths.length === this.#depthCount) return
    depths.length = this.#depthCount
    if (this.#barriers.length !== depths.length) this.#barriers = new Float64Array(depths.length)
    this.#barriers.set(depths)
    this.#barriers.sort()
    this.#isStale = true
  }

  readonly #noteLayer = ({ depth }: FlatGroup): void => this.#noteDepth(depth)

  readonly #noteDepth = (depth: number): void => {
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
