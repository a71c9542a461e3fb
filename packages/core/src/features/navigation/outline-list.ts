import type { Outline } from './outline.js'
import { alongCurve } from './wall-order.js'

/**
 * Outlines in the order of `alongCurve`, with their numbers in flat lists. An edit copies those lists in long runs,
 * since reading thousands of outlines from all over memory would take most of its time.
 */
export class OutlineList {
  readonly outlines: Outline[] = []
  readonly faces: Float64Array
  // The arrays below are by outline.
  /** Where its faces start. One more entry has where the last outline's faces end. */
  readonly firstFaces: Int32Array
  readonly circles: Float64Array
  readonly boxes: Float64Array
  /** Its `column` and `row`. */
  readonly cells: Int32Array

  /** An empty list with room for `count` outlines, whose `faces` have `faceLength` numbers in all. */
  constructor(count: number = 0, faceLength: number = 0) {
    this.faces = new Float64Array(faceLength)
    this.firstFaces = new Int32Array(count + 1)
    this.circles = new Float64Array(count * 4)
    this.boxes = new Float64Array(count * 4)
    this.cells = new Int32Array(count * 2)
  }

  edited(removed: readonly Outline[], added: readonly Outline[]): OutlineList {
    const { outlines } = this
    const lengthOf = (some: readonly Outline[]): number => some.reduce((sum, { faces }) => sum + faces.length, 0)
    const faceLength = this.faces.length + lengthOf(added) - lengthOf(removed)
    const list = new OutlineList(outlines.length + added.length - removed.length, faceLength)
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
    const at = this.outlines.push(outline) - 1
    const first = this.firstFaces[at]
    this.faces.set(outline.faces, first)
    this.firstFaces[at + 1] = first + outline.faces.length
    this.circles.set(outline.circles, at * 4)
    this.boxes.set(outline.box, at * 4)
    this.cells[at * 2] = outline.column
    this.cells[at * 2 + 1] = outline.row
  }

  #copy(source: OutlineList, from: number, to: number): void {
    if (from === to) return
    const { outlines, firstFaces } = this
    const at = outlines.length
    const shift = firstFaces[at] - source.firstFaces[from]
    this.faces.set(source.faces.subarray(source.firstFaces[from], source.firstFaces[to]), firstFaces[at])
    this.circles.set(source.circles.subarray(from * 4, to * 4), at * 4)
    this.boxes.set(source.boxes.subarray(from * 4, to * 4), at * 4)
    this.cells.set(source.cells.subarray(from * 2, to * 2), at * 2)
    for (let i = from; i < to; i++) {
      outlines.push(source.outlines[i])
      firstFaces[outlines.length] = source.firstFaces[i + 1] + shift
    }
  }
}
