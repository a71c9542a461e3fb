import { grown } from '../../../engine.js'
import { toleranceAt } from './narrow-phase-2d.js'
import { Quadtree } from './quadtree.js'
import type { ShapeTable } from './shape-table.js'

/** A cell is this many times as wide as the median shape. */
const CELL_SIZE = 2.5

/** A search that spans more cells than this, along either axis, is left to the trees. */
const MAX_SPAN = 8

/** With this many slots or more, no two cells of one search share a slot. */
const MIN_SLOTS = 256

/** Rows of cells start this share of the slots apart. The golden ratio spreads any number of rows evenly. */
const ROW_SHARE = 0.618034

// What `#slots` holds for a shape that is in no cell.
const ABSENT = 0
const LARGE = -1

/**
 * A hashed grid of the shapes' loose boxes. A small search of it takes a fraction of the time of a walk down the trees,
 * which matters where each of a crowd asks what is near. A shape is in the cell of its lower left corner, and those
 * that are larger than a cell are in a tree of their own.
 */
export class ShapeGrid {
  /** The result of the last search, up to the count that it gave. */
  readonly found: number[] = []
  // Each slot has a linked list of shapes. These hold indices plus 1, so that 0 is none.
  readonly #firsts: Int32Array
  #nexts: Int32Array = new Int32Array(0)
  #previous: Int32Array = new Int32Array(0)
  #slots: Int32Array = new Int32Array(0)
  readonly #rowStep: number
  readonly #large: Quadtree
  /** How many shapes it was made for, and how many have come, gone or crossed the size of a cell since. */
  readonly #madeFor: number
  #changes = 0
  // These are no `#` fields, since V8 would box them.
  private readonly cellsPerUnit: number = 0
  /** The greatest width or height of a shape in a cell. */
  private reach = 0

  constructor(private readonly shapes: ShapeTable) {
    const indices = Array.from(shapes.at.keys()).filter((index) => shapes.has(index))
    const sizes = Float64Array.from(indices, (index) => this.#sizeOf(index)).sort()
    this.cellsPerUnit = 1 / ((sizes[sizes.length >> 1] ?? 1) * CELL_SIZE)
    let slotCount = MIN_SLOTS
    while (slotCount < indices.length * 4) slotCount *= 2
    this.#firsts = new Int32Array(slotCount)
    this.#rowStep = Math.floor(slotCount * ROW_SHARE)
    this.#large = new Quadtree(shapes)
    for (const index of indices) this.put(index)
    this.#madeFor = indices.length
    this.#changes = 0
  }

  /** Whether the shapes have changed so much that its cells and slots may no longer suit them. */
  get isOutdated(): boolean {
    return this.#changes > this.#madeFor + MIN_SLOTS / 4
  }

  /** Adds a shape, or takes note of its new loose box. */
  put(index: number): void {
    if (index >= this.#slots.length) this.#makeRoom(index + 1)
    const { boxes } = this.shapes
    const size = this.#sizeOf(index)
    const isLarge = size * this.cellsPerUnit > 1
    const slot = this.#slots[index]
    if (slot === ABSENT || (slot === LARGE) !== isLarge) this.#changes++
    if (isLarge) {
      if (slot !== LARGE) this.#takeOut(index)
      this.#slots[index] = LARGE
      this.#large.put(index)
      return
    }
    this.#takeOut(index)
    this.reach = Math.max(this.reach, size)
    const column = Math.floor(boxes[index * 4] * this.cellsPerUnit) | 0
    const row = Math.floor(boxes[index * 4 + 1] * this.cellsPerUnit) | 0
    const to = (column + Math.imul(row, this.#rowStep)) & (this.#firsts.length - 1)
    const next = this.#firsts[to]
    if (next !== 0) this.#previous[next - 1] = index + 1
    this.#nexts[index] = next
    this.#previous[index] = 0
    this.#firsts[to] = index + 1
    this.#slots[index] = to + 1
  }

  remove(index: number): void {
    if (index >= this.#slots.length) return
    this.#changes++
    this.#takeOut(index)
  }

  /**
   * Fills `found` with the shapes that may touch `box`, and gives how many they are. It gives -1 for a box that is too
   * large.
   */
  search(box: Float64Array): number {
    const { cellsPerUnit, reach, found } = this
    const margin = toleranceAt(Math.abs(box[0]) + Math.abs(box[2]) + reach, Math.abs(box[1]) + Math.abs(box[3]))
    const minX = box[0] - margin
    const minY = box[1] - margin
    const maxX = box[2] + margin
    const maxY = box[3] + margin
    const left = Math.floor((minX - reach) * cellsPerUnit)
    const bottom = Math.floor((minY - reach) * cellsPerUnit)
    const width = Math.floor(maxX * cellsPerUnit) - left
    const height = Math.floor(maxY * cellsPerUnit) - bottom
    if (!(width < MAX_SPAN && height < MAX_SPAN)) return -1
    const boxes = this.shapes.tightBoxes
    const firsts = this.#firsts
    const nexts = this.#nexts
    const lastSlot = firsts.length - 1
    let count = 0
    for (let row = 0, lastRow = height | 0, lastColumn = width | 0; row <= lastRow; row++) {
      const start = ((left | 0) + Math.imul((bottom | 0) + row, this.#rowStep)) & lastSlot
      for (let column = 0; column <= lastColumn; column++) {
        for (let link = firsts[(start + column) & lastSlot]; link !== 0; link = nexts[link - 1]) {
          // No branch: which boxes touch is too random to predict.
          const k = (link - 1) * 4
          found[count] = link - 1
          count += +(boxes[k] <= maxX) & +(boxes[k + 2] >= minX) & +(boxes[k + 1] <= maxY) & +(boxes[k + 3] >= minY)
        }
      }
    }
    const large = this.#large
    if (large.root) for (let i = 0, end = large.search(box, 0); i < end; i++) found[count++] = large.found[i]
    return count
  }

  #sizeOf(index: number): number {
    const { boxes } = this.shapes
    return Math.max(boxes[index * 4 + 2] - boxes[index * 4], boxes[index * 4 + 3] - boxes[index * 4 + 1])
  }

  #takeOut(index: number): void {
    const slot = this.#slots[index]
    this.#slots[index] = ABSENT
    if (slot === LARGE) this.#large.remove(index)
    if (slot <= 0) return
    const next = this.#nexts[index]
    const previous = this.#previous[index]
    if (next !== 0) this.#previous[next - 1] = previous
    if (previous !== 0) this.#nexts[previous - 1] = next
    else this.#firsts[slot - 1] = next
  }

  #makeRoom(count: number): void {
    this.#nexts = grown(this.#nexts, count)
    this.#previous = grown(this.#previous, count)
    this.#slots = grown(this.#slots, count)
  }
}
