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
  /** Round all that was put in or below each quarter. Searches go by these alone, so cells may be as loose as they like. */
  readonly quarterBoxes: number[] = [...NO_BOX]
  /** The items in it and below it. */
  count = 0
  // The filters of all that was put in `items`, joined. With them a crowd that ignores itself is passed over at once.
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

  /** Whether a box with this centre and half size may be in it. */
  holds(x: number, y: number, half: number): boolean {
    return Math.abs(x - this.x) <= this.half && Math.abs(y - this.y) <= this.half && half <= this.half
  }

  split(): void {
    this.quarters = [undefined, undefined, undefined, undefined]
    for (let k = 0; k < 16; k++) this.quarterBoxes[k] = NO_BOX[k & 3]
  }

  /** Makes a cell one of its quarters, or with `undefined` clears that, and measures the quarter's box anew. */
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

  /** Grows the box that its parent has for it round the one at `at`. Says whether it had to. */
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
