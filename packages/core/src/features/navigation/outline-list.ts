import type { Outline } from './outline.js'
import { alongCurve } from './wall-order.js'

/** The faces of a list and of those edited from it. They are only ever appended, so an edit need not copy them. */
interface FacePool {
  readonly numbers: Float64Array
  length: number
}

/** Outlines that an edit has kept together: where they were, where they are, and how many. */
export interface KeptRun {
  readonly from: number
  readonly at: number
  readonly count: number
}

/**
 * Outlines in the order of `alongCurve`, with their numbers in flat lists. An edit copies those lists in long runs,
 * since reading thousands of outlines from all over memory would take most of its time.
 */
export class OutlineList {
  readonly outlines: Outline[] = []
  /** What is left of the list that this one was edited from, in order. */
  readonly keptRuns: KeptRun[] = []
  readonly #pool: FacePool
  #count = 0
  // The arrays below are by outline.
  /** Where in `faces` its own start, and where they end. */
  readonly faceRanges: Int32Array
  readonly circles: Float64Array
  readonly boxes: Float64Array
  /** Its `column` and `row`. */
  readonly cells: Int32Array

  /** An empty list with room for `count` outlines. */
  constructor(count: number = 0, pool: FacePool = { numbers: new Float64Array(0), length: 0 }) {
    this.#pool = pool
    this.outlines.length = count
    this.faceRanges = new Int32Array(count * 2)
    this.circles = new Float64Array(count * 4)
    this.boxes = new Float64Array(count * 4)
    this.cells = new Int32Array(count * 2)
  }

  get faces(): Float64Array {
    return this.#pool.numbers
  }

  edited(removed: readonly Outline[], added: readonly Outline[]): OutlineList {
    const { outlines } = this
    const lengthOf = (some: readonly Outline[]): number => some.reduce((sum, { faces }) => sum + faces.length, 0)
    const isFull = this.#pool.length + lengthOf(added) > this.faces.length
    const room = isFull ? lengthOf(outlines) * 3 + Math.ceil(lengthOf(added) * 1.25) : 0
    const pool = isFull ? { numbers: new Float64Array(room), length: 0 } : this.#pool
    const list = new OutlineList(outlines.length + added.length - removed.length, pool)
    const gaps = removed.map((outline) => outlines.indexOf(outline, this.#placeOf(outline))).toSorted((a, b) => b - a)
    let next = 0
    const copyUpTo = (end: number): void => {
      while (gaps.length > 0 && gaps.at(-1)! < end) {
        const gap = gaps.pop()!
        list.#copy(this, next, gap)
        next = gap + 1
      }
      list.#copy(this, next, end)
      next = end
    }
    for (const outline of added.toSorted(alongCurve)) {
      copyUpTo(this.#placeOf(outline))
      list.#push(outline)
    }
    copyUpTo(outlines.length)
    return list
  }

  /** The position of the first outline that does not come before this one. */
  #placeOf(outline: Outline): number {
    let low = 0
    for (let high = this.outlines.length; low < high;) {
      const middle = (low + high) >> 1
      if (alongCurve(this.outlines[middle], outline) < 0) low = middle + 1
      else high = middle
    }
    return low
  }

  #push(outline: Outline): void {
    const at = this.#count++
    this.outlines[at] = outline
    this.#addFaces(at)
    this.circles.set(outline.circles, at * 4)
    this.boxes.set(outline.box, at * 4)
    this.cells[at * 2] = outline.column
    this.cells[at * 2 + 1] = outline.row
  }

  #addFaces(at: number): void {
    const pool = this.#pool
    const { faces } = this.outlines[at]
    pool.numbers.set(faces, pool.length)
    this.faceRanges[at * 2] = pool.length
    pool.length += faces.length
    this.faceRanges[at * 2 + 1] = pool.length
  }

  #copy(source: OutlineList, from: number, to: number): void {
    if (from === to) return
    const { outlines } = this
    const at = this.#count
    const count = to - from
    this.#count += count
    this.keptRuns.push({ from, at, count })
    this.circles.set(source.circles.subarray(from * 4, to * 4), at * 4)
    this.boxes.set(source.boxes.subarray(from * 4, to * 4), at * 4)
    this.cells.set(source.cells.subarray(from * 2, to * 2), at * 2)
    for (let i = 0; i < count; i++) outlines[at + i] = source.outlines[from + i]
    if (source.#pool === this.#pool) this.faceRanges.set(source.faceRanges.subarray(from * 2, to * 2), at * 2)
    else for (let i = 0; i < count; i++) this.#addFaces(at + i)
  }
}
