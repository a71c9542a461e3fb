const NO_BOX = [Infinity, Infinity, -Infinity, -Infinity]

/**
 * A square cell of a quadtree. It keeps the boxes of its items and of its quarters in flat lists of its own, each as
 * min x, min y, max x, max y, so that a search reads memory in order.
 */
export class Cell {
  readonly items: number[] = []
  readonly itemBoxes: number[] = [...NO_BOX]
  /** `undefined` in a leaf. A quarter that has no item is left out. */
  quarters: (Cell | undefined)[] | undefined
  /** For each quarter, a box round every item in or below it. Searches use only these, never the cells' own squares. */
  readonly quarterBoxes: number[] = [...NO_BOX]
  /** How many items are in this cell and below it. */
  count = 0
  // The union of the layer bits, and of the mask bits, of `items`. A search skips the cell if neither can match.
  layers = 0
  masks = 0
  parent: Cell | undefined
  /** Which of its parent's quarters it is: 1 for right, plus 2 for up. */
  quarter = 0

  constructor(
    readonly x: number,
    readonly y: number,
    readonly half: number,
  ) {}

  /** Whether a box with this centre and half size belongs in this cell or below it. */
  holds(x: number, y: number, half: number): boolean {
    return Math.abs(x - this.x) <= this.half && Math.abs(y - this.y) <= this.half && half <= this.half
  }

  split(): void {
    this.quarters = [undefined, undefined, undefined, undefined]
    for (let k = 0; k < 16; k++) this.quarterBoxes[k] = NO_BOX[k & 3]
  }

  /** Sets one quarter, or clears it with `undefined`, and recomputes that quarter's box. */
  setQuarter(quarter: number, cell: Cell | undefined): void {
    this.quarters![quarter] = cell
    for (let k = 0; k < 4; k++) this.quarterBoxes[quarter * 4 + k] = NO_BOX[k]
    if (!cell) return
    cell.parent = this
    cell.quarter = quarter
    for (let i = 0; i < cell.items.length; i++) cell.widen(cell.itemBoxes, i * 4)
    for (let i = 0; cell.quarters && i < 4; i++) cell.widen(cell.quarterBoxes, i * 4)
  }

  setItemBox(slot: number, boxes: ArrayLike<number>, at: number): void {
    for (let k = 0; k < 4; k++) this.itemBoxes[slot * 4 + k] = boxes[at + k]
  }

  /** Grows this cell's entry in its parent's `quarterBoxes` to hold the box at `at`. Gives true if it grew. */
  widen(boxes: ArrayLike<number>, at: number): boolean {
    if (!this.parent) return false
    const own = this.parent.quarterBoxes
    let grew = false
    for (let k = 0, from = this.quarter * 4; k < 4; k++) {
      if (k < 2 ? boxes[at + k] >= own[from + k] : boxes[at + k] <= own[from + k]) continue
      own[from + k] = boxes[at + k]
      grew = true
    }
    return grew
  }
}
