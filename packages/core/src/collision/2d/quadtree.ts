/** A leaf with more items is split, and a branch with no more than half as many becomes a leaf again. */
const LEAF_SIZE = 24

/** A square cell. An item is in the smallest one that holds its centre and is at least as large as it. */
export class Cell {
  readonly items: number[] = []
  /** `undefined` in a leaf. A quarter that has no item is left out. */
  quarters: (Cell | undefined)[] | undefined
  /** The items in it and below it. */
  count = 0
  // The filters of all that was put in `items`, joined. With them a crowd that ignores itself is passed over at once.
  layers = 0
  masks = 0
  // A box round all that was put in or below it. Searches go by this alone, so cells may be as loose as they like.
  minX = Infinity
  minY = Infinity
  maxX = -Infinity
  maxY = -Infinity

  constructor(
    readonly x: number,
    readonly y: number,
    readonly half: number,
    public parent: Cell | undefined,
  ) {}
}

/** The boxes of the items: min x, min y, max x, max y at four times the item's number. They must be finite. */
export interface Boxes {
  readonly boxes: Float64Array
  /** At twice the item's number: the bit of its layer, then the bits of its mask. They last while it is in a tree. */
  readonly filters: Int32Array
}

/** A loose quadtree of numbered boxes. Its root grows and shrinks with them, so it has no bounds. */
export class Quadtree {
  /** Goes up with every change. */
  version = 0
  root: Cell | undefined
  /** The result of the last search, up to the count that it gave. */
  readonly found: number[] = []
  // By item.
  readonly #cells: (Cell | undefined)[] = []
  readonly #slots: number[] = []
  readonly #stack: Cell[] = []

  constructor(private readonly source: Boxes) {}

  /** Adds an item, or takes note of its new box. */
  put(item: number): void {
    this.version++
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
    if (cell && holds(cell, x, y, half) && (!cell.quarters || half * 2 > cell.half)) {
      for (let above: Cell | undefined = cell; above && widen(above, boxes, at);) above = above.parent
      return
    }
    this.remove(item)
    this.root ??= new Cell(x, y, Math.max(half, smallestHalf(x, y)), undefined)
    while (!holds(this.root, x, y, half)) this.root = grownTowards(this.root, x, y)
    this.#sink(this.root, item)
  }

  remove(item: number): void {
    this.version++
    const cell = item < this.#cells.length ? this.#cells[item] : undefined
    if (!cell) return
    const last = cell.items.pop()!
    if (last !== item) cell.items[(this.#slots[last] = this.#slots[item])] = last
    this.#cells[item] = undefined
    let sparse: Cell | undefined
    for (let above: Cell | undefined = cell; above; above = above.parent) {
      if (--above.count === 0 || (above.quarters && above.count <= LEAF_SIZE / 2)) sparse = above
    }
    if (sparse) this.#collapse(sparse)
    // Lets go of the levels that only a stray item needed.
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
    const { boxes, filters } = this.source
    const stack = this.#stack
    const minX = box[at]
    const minY = box[at + 1]
    const maxX = box[at + 2]
    const maxY = box[at + 3]
    let count = 0
    let depth = 0
    for (let cell = this.root; cell; cell = depth > 0 ? stack[--depth] : undefined) {
      const { items, quarters } = cell
      const end = (cell.layers & mask) | (cell.masks & layer) ? items.length : 0
      for (let i = 0; i < end; i++) {
        // No branch: which boxes touch is too random to predict.
        const item = (found[count] = items[i])
        const k = item * 4
        const isWanted = mask === -1 ? 1 : +(((filters[item * 2] & mask) | (filters[item * 2 + 1] & layer)) !== 0)
        count +=
          isWanted & +(boxes[k] <= maxX) & +(boxes[k + 2] >= minX) & +(boxes[k + 1] <= maxY) & +(boxes[k + 3] >= minY)
      }
      for (let i = 0; quarters && i < 4; i++) {
        const q = quarters[i]
        if (!q) continue
        stack[depth] = q
        depth += +(q.minX <= maxX) & +(q.maxX >= minX) & +(q.minY <= maxY) & +(q.maxY >= minY)
      }
    }
    return count
  }

  /** Visits the items that a box may meet as it moves along `path`, nearer cells first. `visit` may shorten the path. */
  cast(path: Path, visit: (item: number) => void, cell: Cell | undefined = this.root): void {
    if (!cell || !crosses(path, cell.minX, cell.minY, cell.maxX, cell.maxY)) return
    const { boxes } = this.source
    for (const item of cell.items) {
      if (crosses(path, boxes[item * 4], boxes[item * 4 + 1], boxes[item * 4 + 2], boxes[item * 4 + 3])) visit(item)
    }
    const nearest = (path.moveX < 0 ? 1 : 0) | (path.moveY < 0 ? 2 : 0)
    for (let i = 0; cell.quarters && i < 4; i++) {
      const quarter = cell.quarters[i ^ nearest]
      if (quarter) this.cast(path, visit, quarter)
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
      widen(cell, boxes, at)
      if (!cell.quarters || half * 2 > cell.half) break
      const step = cell.half / 2
      const [right, up] = [x >= cell.x, y >= cell.y]
      const quarter = (right ? 1 : 0) | (up ? 2 : 0)
      cell = cell.quarters[quarter] ??= new Cell(
        cell.x + (right ? step : -step),
        cell.y + (up ? step : -step),
        step,
        cell,
      )
    }
    this.#keep(cell, item)
    if (cell.quarters || cell.items.length <= LEAF_SIZE) return
    cell.quarters = [undefined, undefined, undefined, undefined]
    cell.count = 0
    for (const moved of cell.items.splice(0)) this.#sink(cell, moved)
  }

  #keep(cell: Cell, item: number): void {
    const { filters } = this.source
    if (cell.items.length === 0) cell.layers = cell.masks = 0
    cell.layers |= filters[item * 2]
    cell.masks |= filters[item * 2 + 1]
    this.#cells[item] = cell
    this.#slots[item] = cell.items.push(item) - 1
  }

  /** Makes a leaf of a branch with few items, and drops a cell with none. */
  #collapse(cell: Cell): void {
    const gather = (below: Cell | undefined): void => {
      below?.items.forEach((item) => this.#keep(cell, item))
      below?.quarters?.forEach(gather)
    }
    cell.quarters?.forEach(gather)
    cell.quarters = undefined
    cell.minX = cell.minY = Infinity
    cell.maxX = cell.maxY = -Infinity
    for (const item of cell.items) widen(cell, this.source.boxes, item * 4)
    if (cell.count > 0) return
    const siblings = cell.parent?.quarters
    if (siblings) siblings[siblings.indexOf(cell)] = undefined
    else this.root = undefined
  }
}

/** A box, and where it goes per unit of time until `end`. */
export interface Path {
  readonly minX: number
  readonly minY: number
  readonly maxX: number
  readonly maxY: number
  readonly moveX: number
  readonly moveY: number
  end: number
}

function crosses(path: Path, minX: number, minY: number, maxX: number, maxY: number): boolean {
  let from = 0
  let to = path.end
  for (let axis = 0; axis < 2; axis++) {
    const move = axis === 0 ? path.moveX : path.moveY
    const low = axis === 0 ? minX - path.maxX : minY - path.maxY
    const high = axis === 0 ? maxX - path.minX : maxY - path.minY
    if (move === 0) {
      if (low > 0 || high < 0) return false
    } else {
      from = Math.max(from, (move > 0 ? low : high) / move)
      to = Math.min(to, (move > 0 ? high : low) / move)
    }
  }
  return from <= to
}

/** Below this a cell's quarters could not be told apart, so items that share a point stop the splitting. */
const smallestHalf = (x: number, y: number): number => 1e-9 + (Math.abs(x) + Math.abs(y)) * 1e-12

const holds = (cell: Cell, x: number, y: number, half: number): boolean =>
  Math.abs(x - cell.x) <= cell.half && Math.abs(y - cell.y) <= cell.half && half <= cell.half

/** Says whether the cell's box had to grow. */
function widen(cell: Cell, boxes: Float64Array, at: number): boolean {
  if (
    boxes[at] >= cell.minX &&
    boxes[at + 1] >= cell.minY &&
    boxes[at + 2] <= cell.maxX &&
    boxes[at + 3] <= cell.maxY
  ) {
    return false
  }
  cell.minX = Math.min(cell.minX, boxes[at])
  cell.minY = Math.min(cell.minY, boxes[at + 1])
  cell.maxX = Math.max(cell.maxX, boxes[at + 2])
  cell.maxY = Math.max(cell.maxY, boxes[at + 3])
  return true
}

/** A cell twice the size, with the old root as one quarter. */
function grownTowards(root: Cell, x: number, y: number): Cell {
  const { half, count, minX, minY, maxX, maxY } = root
  const [left, down] = [x < root.x, y < root.y]
  const grown = new Cell(root.x + (left ? -half : half), root.y + (down ? -half : half), half * 2, undefined)
  grown.quarters = [undefined, undefined, undefined, undefined]
  grown.quarters[(left ? 1 : 0) | (down ? 2 : 0)] = root
  return (root.parent = Object.assign(grown, { count, minX, minY, maxX, maxY }))
}

function onlyQuarter({ quarters, count }: Cell): Cell | undefined {
  for (let i = 0; i < 4; i++) if (quarters![i]?.count === count) return quarters![i]
  return undefined
}
