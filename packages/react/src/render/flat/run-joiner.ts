// A crowd whose members each have a sprite and a health bar is, in the exact order, two draw calls for each member. But
// the order matters only between things that overlap. So the entities are dealt out, from the front, to passes in which
// every queue draws once: each goes to the frontmost pass that is behind all that covers it.

import { grown } from '#core'
import type { View } from '../view/view.js'
import type { FlatQueue } from './flat-queue.js'
import { RunList } from './merged-runs.js'
import { ScreenExtents } from './screen-extents.js'

/** Up to this many runs between two barriers are drawn as they are. */
const FEW_RUNS = 8
/** Up to this many always give the exact picture, however deep they are piled. */
const EXACT_RUNS = 256
/** Beyond that, the passes have about this many draw calls, and the bottom of a deeper pile is drawn queue by queue. */
const MAX_DRAWS = 32
/** What covers this many times the mean area, such as a backdrop or a panel, keeps its exact place in any pile. */
const LARGE = 8
/** The screen is divided into cells, about this many across an entity, and at most `MAX_SIDE` across itself. */
const CELLS_ACROSS = 4
const MAX_SIDE = 128
/** A crowd of more meshes than this, with nothing flat among them, is cut into slices by depth and not measured. */
const MAX_MEASURED_MESHES = 4096
/** Among them, a mesh of a queue with at most this many, such as water or a dome, has a slice of its own. */
const RARE = 4
/** Entities are sought one by one where they are at most one in this many of a queue's indices. */
const SPARSE = 16

/** Joins runs whose entities do not overlap what lies between them. */
export class RunJoiner {
  readonly runs = new RunList()
  /** Whether the last `join` moved any entity out of its exact place. */
  hasJoined = false
  /** Whether it went by where they are on the screen, and so holds only while nothing moves. */
  hasMeasured = false
  readonly screen: ScreenExtents
  /** For each cell, the hindmost draw that touches it. Draws count from the front, a pass after another. */
  readonly #cells = new Int32Array(MAX_SIDE * MAX_SIDE)
  /** The draw of each entity of a section, in their exact order. */
  #draws: Int32Array = new Int32Array(0)
  /** For each draw, its number of entities, and then the place of its next one in its queue. */
  #places: Int32Array = new Int32Array(0)
  /** For each queue, where its next run starts. */
  readonly #starts: number[] = []
  /** How many queues have any entities. */
  #queueCount = 0

  constructor(
    view: View,
    private readonly queues: readonly FlatQueue[],
  ) {
    this.screen = new ScreenExtents(view)
  }

  /** Fills `runs`, and sets each queue's `sorted` to match. */
  join(exact: RunList): void {
    const { queues } = this
    const { items, count } = exact
    this.runs.count = 0
    this.hasJoined = false
    this.hasMeasured = false
    this.#queueCount = 0
    for (let queue = 0; queue < queues.length; queue++) {
      queues[queue].sorted = queues[queue].exact.sorted
      this.#starts[queue] = 0
      if (queues[queue].exact.count > 0) this.#queueCount++
    }
    for (let first = 0, end = 0; first < count; first = end) {
      while (end < count && items[end].section === items[first].section) end++
      if (end - first > Math.max(FEW_RUNS, this.#queueCount)) this.#joinSection(exact, first, end)
      else for (let i = first; i < end; i++) this.#add(items[i].queue, items[i].end - items[i].start, items[i].depth)
    }
  }

  #add(queue: number, count: number, depth: number): void {
    const start = this.#starts[queue]
    this.#starts[queue] += count
    this.runs.add(queue, start, start + count, depth, 0)
  }

  #joinSection(exact: RunList, first: number, end: number): void {
    const { queues } = this
    const { items } = exact
    if (!this.hasJoined) for (const queue of queues) queue.beginReordering()
    this.hasJoined = true
    let count = 0
    let hasFlat = false
    for (let run = first; run < end; run++) {
      count += items[run].end - items[run].start
      hasFlat ||= !queues[items[run].queue].options.box
    }
    this.#draws = grown(this.#draws, count)
    const isSliced = !hasFlat && count > MAX_MEASURED_MESHES && end - first > EXACT_RUNS
    if (!isSliced) this.#measure(exact, first, end, count)
    const drawCount = isSliced ? this.#slice(exact, first, end, count) : this.#deal(exact, first, end, count)
    this.#places = grown(this.#places, drawCount)
    const places = this.#places.fill(0, 0, drawCount)
    const draws = this.#draws
    for (let i = 0; i < count; i++) places[draws[i]]++
    for (let draw = drawCount - 1; draw >= 0; draw--) {
      const queue = queues.length - 1 - (draw % queues.length)
      const size = places[draw]
      places[draw] = this.#starts[queue]
      if (size > 0) this.#add(queue, size, items[first].depth)
    }
    for (let run = first, i = 0; run < end; run++) {
      const { sorted, exact: order } = queues[items[run].queue]
      for (let at = items[run].start; at < items[run].end; at++) sorted[places[draws[i++]]++] = order.sorted[at]
    }
  }

  /** Finds the rectangles of a section's entities. */
  #measure({ items }: RunList, first: number, end: number, count: number): void {
    const { screen, queues } = this
    this.hasMeasured = true
    screen.begin(count)
    for (let run = first, i = 0; run < end; run++) {
      const queue = queues[items[run].queue]
      const { exact, placesToMeasure } = queue
      // A crowd is measured afterwards in the order of memory, which is several times faster than in that of depth.
      const isPutOff = count * SPARSE > placesToMeasure.length
      for (let at = items[run].start; at < items[run].end; at++, i++) {
        if (isPutOff) placesToMeasure[exact.sorted[at]] = i + 1
        else screen.measure(queue, exact.sorted[at], i)
      }
    }
    for (const queue of queues) {
      const places = queue.placesToMeasure
      if (count * SPARSE <= places.length) continue
      for (let index = 0; index < places.length; index++) {
        if (places[index] !== 0) screen.measure(queue, index, places[index] - 1)
      }
      places.fill(0)
    }
  }

  /** Like `#deal`, but each pass is simply the next slice of the exact order. */
  #slice({ items }: RunList, first: number, end: number, count: number): number {
    const { queues } = this
    const draws = this.#draws
    const size = Math.ceil(count / Math.max(3, Math.floor(MAX_DRAWS / this.#queueCount)))
    let pass = 0
    let room = size
    for (let run = end - 1, i = count - 1; run >= first; run--) {
      const { queue } = items[run]
      const isRare = queues[queue].exact.count <= RARE
      if (isRare) room = 0
      for (let left = items[run].end - items[run].start; left > 0; left--, room--) {
        if (room === 0) {
          pass++
          room = size
        }
        draws[i--] = (pass + 1) * queues.length - 1 - queue
      }
      if (isRare) room = 0
    }
    return (pass + 1) * queues.length
  }

  /** Gives each entity its draw, and says how many draws there can be. */
  #deal({ items }: RunList, first: number, end: number, count: number): number {
    const { rectangles } = this.screen
    const kinds = this.queues.length
    const meanArea = meanAreaOf(rectangles, count)
    const side = Math.min(MAX_SIDE, Math.ceil((2 * CELLS_ACROSS) / Math.sqrt(meanArea)))
    const cells = this.#cells.fill(0, 0, side * side)
    const scale = side / 2 - 1e-3
    let lastPass = end - first <= EXACT_RUNS ? EXACT_RUNS : Math.max(2, Math.floor(MAX_DRAWS / this.#queueCount) - 1)
    let hindmost = 0
    for (let run = end - 1, i = count - 1; run >= first; run--) {
      const turn = kinds - 1 - items[run].queue
      for (let left = items[run].end - items[run].start; left > 0; left--, i--) {
        const area = areaAt(rectangles, i)
        const x0 = ((rectangles[i * 4] + 1) * scale) | 0
        const y0 = ((rectangles[i * 4 + 1] + 1) * scale) | 0
        const x1 = ((rectangles[i * 4 + 2] + 1) * scale) | 0
        const y1 = area > 0 ? ((rectangles[i * 4 + 3] + 1) * scale) | 0 : y0 - 1
        let covering = 0
        for (let y = y0; y <= y1; y++)
          for (let at = y * side + x0; at <= y * side + x1; at++) if (cells[at] > covering) covering = cells[at]
        let pass = ((covering - turn + kinds - 1) / kinds) | 0
        if (area > meanArea * LARGE) lastPass = Math.max(lastPass, pass + 1)
        else if (pass > lastPass) pass = lastPass
        const draw = pass * kinds + turn
        this.#draws[i] = draw
        if (draw > hindmost) hindmost = draw
        for (let y = y0; y <= y1; y++)
          for (let at = y * side + x0; at <= y * side + x1; at++) if (cells[at] < draw) cells[at] = draw
      }
    }
    return hindmost + 1
  }
}

/** 0 for a rectangle that is out of sight or is no number. */
function areaAt(rectangles: Float32Array, place: number): number {
  const width = rectangles[place * 4 + 2] - rectangles[place * 4]
  const height = rectangles[place * 4 + 3] - rectangles[place * 4 + 1]
  return width > 0 && height > 0 ? width * height : 0
}

/** Of those that are in sight. */
function meanAreaOf(rectangles: Float32Array, count: number): number {
  let sum = 0
  let seen = 0
  for (let i = 0; i < count; i++) {
    const area = areaAt(rectangles, i)
    sum += area
    if (area > 0) seen++
  }
  return seen > 0 ? sum / seen : 4
}
