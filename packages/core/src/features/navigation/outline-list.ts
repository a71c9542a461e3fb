import type { Outline } from './outline.js'
import { alongCurve } from './wall-order.js'

/**
 * Outlines in the order of `alongCurve`, with their numbers in flat lists. An edit copies those in long runs, since
 * reading thousands of outlines from all over memory would take most of its time.
 */
export class OutlineList {
  readonly outlines: Outline[] = []
  readonly faces: Float64Array
  // By outline.
  /** Where its faces start, and at last where they all end. */
  readonly firstFaces: Int32Array
  readonly circles: Float64Array
  readonly boxes: Float64Array
  /** Its column and line. */
  readonly cells: Int32Array

  /** An empty list with room for so many outlines, and numbers of their faces. */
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
      for (; gaps.length > 0 && gaps.at(-1)! < end; next = gaps.pop()! + 1) list.#copy(this, next, gaps.at(-1)!)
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

  /** That of the first which does not come before it. */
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
    for (let i = from; i < to; i++) firstFaces[outlines.push(source.outlines[i])] = source.firstFaces[i + 1] + shift
  }
}
