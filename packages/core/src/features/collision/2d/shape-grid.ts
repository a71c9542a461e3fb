import { grown } from '../../../engine.js'
import { Quadtree } from './quadtree.js'
import type { ShapeTable } from './shape-table.js'

/** A cell is this many times as wide as the median shape. */
const CELL_SIZE = 1.75

/** A shape that is wider or higher than this many cells is large. */
const MAX_CELLS = 2

/** A search that spans more cells than this, along either axis, is left to the trees. */
const MAX_SPAN = 12

/** With this many slots or more, no two cells of one search share a slot. */
const MIN_SLOTS = 256

/** Rows of cells start this share of the slots apart. The golden ratio spreads any number of rows evenly. */
const ROW_SHARE = 0.618034

// What `#slots` holds for a shape that is in no cell.
const ABSENT = 0
const LARGE = -1

/**
 * A hashed grid of the shapes' loose boxes. A small search of it takes a fraction of the time of a walk down the trees,
 * which matters where each of a crowd asks what is near. A shape is in the cell of its lower left corner, and
 * large ones are in a tree of their own.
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
  /** How many shapes it was made for, and how many have come, gone or become large or small since. */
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
    const isLarge = size * this.cellsPerUnit > MAX_CELLS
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
    const left = Math.floor((box[0] - reach) * cellsPerUnit)
    const bottom = Math.floor((box[1] - reach) * cellsPerUnit)
    const width = Math.floor(box[2] * cellsPerUnit) - left
    const height = Math.floor(box[3] * cellsPerUnit) - bottom
    if (!(width < MAX_SPAN && height < MAX_SPAN)) return -1
    const firsts = this.#firsts
    const nexts = this.#nexts
    const lastSlot = firsts.length - 1
    // `found` is also the queue through which the lists are walked. That takes no branch on how long each list is,
    // which is too random to predict.
    let count = 0
    for (let row = 0, lastRow = height | 0, lastColumn = width | 0; row <= lastRow; row++) {
      const start = ((left | 0) + Math.imul((bottom | 0) + row, this.#rowStep)) & lastSlot
      for (let column = 0; column <= lastColumn; column++) {
        const first = firsts[(start + column) & lastSlot]
        found[count] = first - 1
        count += +(first !== 0)
      }
    }
    for (let i = 0; i < count; i++) {
      const next = nexts[found[i]]
      found[count] = next - 1
      count += +(next !== 0)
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
    // A search then never writes past the end, which would make each of its writes slower.
    while (this.found.length <= count) this.found.push(0)
  }
}
