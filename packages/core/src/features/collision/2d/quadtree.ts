import { Cell } from './cell.js'
import type { Path } from './path.js'

/** A leaf with more items is split, and a branch with no more than half as many becomes a leaf again. */
const LEAF_SIZE = 40

/** The boxes of the items: min x, min y, max x, max y at four times the item's number. They must be finite. */
export interface Boxes {
  readonly boxes: Float64Array
  /** At twice the item's number: its layer's bit, then its mask's bits. They must not change while it is in a tree. */
  readonly filters: Int32Array
}

/**
 * A loose quadtree of numbered boxes. Each is in the smallest cell that holds its centre and is at least as large as it.
 * The root grows and shrinks with them, so the tree has no bounds.
 */
export class Quadtree {
  root: Cell | undefined
  /** The result of the last search, up to the count that it gave. */
  readonly found: number[] = []
  // By item.
  readonly #cells: (Cell | undefined)[] = []
  readonly #slots: number[] = []
  readonly #stack: (Cell | undefined)[] = []

  constructor(private readonly source: Boxes) {}

  /** Adds an item, or takes note of its new box. */
  put(item: number): void {
    const { boxes } = this.source
    const at = item * 4
    const x = (boxes[at] + boxes[at + 2]) / 2
    const y = (boxes[at + 1] + boxes[at + 3]) / 2
    const half = Math.max(boxes[at + 2] - x, boxes[at + 3] - y)
    while (this.#cells.length <= item) {
      this.#cells.push(undefined)
      this.#slots.push(0)
    }
    const cell = this.#cells[item]
    if (cell && cell.holds(x, y, half) && (!cell.quarters || half * 2 > cell.half)) {
      cell.setItemBox(this.#slots[item], boxes, at)
      for (let above = cell; above.widen(boxes, at);) above = above.parent!
      return
    }
    this.remove(item)
    this.root ??= new Cell(x, y, Math.max(half, smallestHalf(x, y)))
    while (!this.root.holds(x, y, half)) this.root = grownTowards(this.root, x, y)
    this.#sink(this.root, item)
  }

  remove(item: number): void {
    const cell = item < this.#cells.length ? this.#cells[item] : undefined
    if (!cell) return
    const last = cell.items.pop()!
    if (last !== item) {
      const slot = this.#slots[item]
      this.#slots[last] = slot
      cell.items[slot] = last
      cell.setItemBox(slot, cell.itemBoxes, cell.items.length * 4)
    }
    this.#cells[item] = undefined
    let sparse: Cell | undefined
    for (let above: Cell | undefined = cell; above; above = above.parent) {
      if (--above.count === 0 || (above.quarters && above.count <= LEAF_SIZE / 2)) sparse = above
    }
    if (sparse) this.#collapse(sparse)
    // Drop the upper levels that only a distant item needed.
    while (this.root?.quarters && this.root.items.length === 0) {
      const only = onlyQuarter(this.root)
      if (!only) break
      only.parent = undefined
      this.root = only
    }
  }

  /**
   * Fills `found` with the items whose boxes touch the four numbers at `at`, and gives how many they are. Given the bits
   * of a layer and a mask, it leaves out those where neither side's mask has the other's layer.
   */
  search(box: Float64Array, at: number, layer: number = -1, mask: number = -1): number {
    const { found } = this
    const stack = this.#stack
    const minX = box[at]
    const minY = box[at + 1]
    const maxX = box[at + 2]
    const maxY = box[at + 3]
    let count = 0
    let depth = 0
    for (let cell = this.root; cell; cell = depth > 0 ? stack[--depth] : undefined) {
      const { items, itemBoxes: boxes, quarters, quarterBoxes } = cell
      const end = (cell.layers & mask) | (cell.masks & layer) ? items.length : 0
      for (let i = 0; i < end; i++) {
        // No branch: which boxes touch is too random to predict.
        const k = i * 4
        found[count] = items[i]
        count += +(boxes[k] <= maxX) & +(boxes[k + 2] >= minX) & +(boxes[k + 1] <= maxY) & +(boxes[k + 3] >= minY)
      }
      for (let i = 0; quarters && i < 4; i++) {
        const k = i * 4
        stack[depth] = quarters[i]
        depth +=
          +(quarterBoxes[k] <= maxX) &
          +(quarterBoxes[k + 2] >= minX) &
          +(quarterBoxes[k + 1] <= maxY) &
          +(quarterBoxes[k + 3] >= minY)
      }
    }
    return mask === -1 ? count : this.#filter(count, layer, mask)
  }

  #filter(count: number, layer: number, mask: number): number {
    const { found } = this
    const { filters } = this.source
    let kept = 0
    for (let i = 0; i < count; i++) {
      const item = found[i]
      found[kept] = item
      kept += +(((filters[item * 2] & mask) | (filters[item * 2 + 1] & layer)) !== 0)
    }
    return kept
  }

  /** Visits the items that a box may meet as it moves along `path`, nearer cells first. `visit` may shorten the path. */
  cast(path: Path, visit: (item: number) => void, cell: Cell | undefined = this.root): void {
    if (!cell) return
    const { items, itemBoxes } = cell
    for (let i = 0; i < items.length; i++) if (path.crosses(itemBoxes, i * 4)) visit(items[i])
    const nearest = (path.moveX < 0 ? 1 : 0) | (path.moveY < 0 ? 2 : 0)
    for (let i = 0; cell.quarters && i < 4; i++) {
      const quarter = cell.quarters[i ^ nearest]
      if (quarter && path.crosses(cell.quarterBoxes, quarter.quarter * 4)) this.cast(path, visit, quarter)
    }
  }

  /** Takes an item from `cell` down to where it belongs. */
  #sink(cell: Cell, item: number): void {
    const { boxes } = this.source
    const at = item * 4
    const x = (boxes[at] + boxes[at + 2]) / 2
    const y = (boxes[at + 1] + boxes[at + 3]) / 2
    const half = Math.max(boxes[at + 2] - x, boxes[at + 3] - y, smallestHalf(x, y))
    for (;;) {
      cell.count++
      cell.widen(boxes, at)
      if (!cell.quarters || half * 2 > cell.half) break
      const quarter = (x >= cell.x ? 1 : 0) | (y >= cell.y ? 2 : 0)
      if (!cell.quarters[quarter]) {
        const step = cell.half / 2
        cell.setQuarter(
          quarter,
          new Cell(cell.x + (quarter & 1 ? step : -step), cell.y + (quarter & 2 ? step : -step), step),
        )
      }
      cell = cell.quarters[quarter]!
    }
    this.#keep(cell, item)
    if (cell.quarters || cell.items.length <= LEAF_SIZE) return
    cell.split()
    cell.count = 0
    for (const moved of cell.items.splice(0)) this.#sink(cell, moved)
  }

  #keep(cell: Cell, item: number): void {
    const { boxes, filters } = this.source
    if (cell.items.length === 0) cell.layers = cell.masks = 0
    cell.layers |= filters[item * 2]
    cell.masks |= filters[item * 2 + 1]
    this.#cells[item] = cell
    this.#slots[item] = cell.items.push(item) - 1
    cell.setItemBox(this.#slots[item], boxes, item * 4)
  }

  /** Makes a leaf of a branch with few items, and drops a cell with none. */
  #collapse(cell: Cell): void {
    const gather = (below: Cell | undefined): void => {
      below?.items.forEach((item) => this.#keep(cell, item))
      below?.quarters?.forEach(gather)
    }
    cell.quarters?.forEach(gather)
    cell.quarters = undefined
    if (cell.parent) cell.parent.setQuarter(cell.quarter, cell.count > 0 ? cell : undefined)
    else if (cell.count === 0) this.root = undefined
  }
}

/**
 * The half size of the smallest cell. Smaller quarters could not be told apart, and items at one point would split
 * cells for ever.
 */
const smallestHalf = (x: number, y: number): number => 1e-9 + (Math.abs(x) + Math.abs(y)) * 1e-12

/** A cell twice the size, with the old root as one quarter. */
function grownTowards(root: Cell, x: number, y: number): Cell {
  const { half } = root
  const left = x < root.x
  const down = y < root.y
  const grown = new Cell(root.x + (left ? -half : half), root.y + (down ? -half : half), half * 2)
  grown.count = root.count
  grown.split()
  grown.setQuarter((left ? 1 : 0) | (down ? 2 : 0), root)
  return grown
}

function onlyQuarter({ quarters, count }: Cell): Cell | undefined {
  for (let i = 0; i < 4; i++) if (quarters![i]?.count === count) return quarters![i]
  return undefined
}
