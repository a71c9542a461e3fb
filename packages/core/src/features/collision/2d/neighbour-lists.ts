import { grown } from '../../../engine.js'
import { MAX_COORDINATE } from './loose-boxes.js'
import type { Quadtree } from './quadtree.js'
import type { Shapes } from './shapes.js'
import { CHARACTER, KINEMATIC, SOLID } from './traits.js'

/** A row is the version that it was made in, a count, then that many shapes. */
const ROW_SIZE = 32
const MAX_LISTED = ROW_SIZE - 2
/** Takes the place of the count where the neighbours are too many to list. */
const CROWDED = -1

/** A character's loose box has a margin for this many of its moves, kept between these shares of its size. */
const MOVES_AHEAD = 16
const MIN_MARGIN = 0.3
const MAX_MARGIN = 1.5
/**
 * With more neighbours than this a character gets the least margin, since going through them costs more than a search.
 */
const FEW_NEIGHBOURS = 10
/** A search that reaches further than this many times the character's size goes to the trees. */
const MAX_REACH = 2

/**
 * Finds the shapes that may block a character. Searching the trees would cost more than the move itself, so each
 * character keeps a list of the solid shapes whose loose boxes touch its own. A shape that gets a new loose box adds
 * itself to the lists round it. One that has left stays listed, and is skipped.
 */
export class NeighbourLists {
  /** The result of the last search, up to `count`, in no order that may be relied on. */
  found: Int32Array = new Int32Array(64)
  count = 0
  /** The union of the traits of the shapes that were found. */
  traits = 0
  /** By entity index. */
  #rows: Int32Array = new Int32Array(0)
  #version = 1
  /** How many lists were made in this version. Raising the version discards them all. */
  #made = 0
  readonly #include = new Float64Array(4)

  constructor(private readonly shapes: Shapes) {}

  /**
   * Finds the solid shapes of other bodies that touch `box`. A kinematic shape counts along its whole path in this
   * tick. `index` is a shape of a character, and `own` the box round all its shapes.
   */
  search(index: number, box: Float64Array, own: Float64Array): void {
    const { shapes } = this
    const { boxes } = shapes
    const at = index * 4
    const holds = box[0] >= boxes[at] && box[1] >= boxes[at + 1] && box[2] <= boxes[at + 2] && box[3] <= boxes[at + 3]
    const isListed = holds || this.#widen(index, box, own)
    if (shapes.loosenedSolids.size > 0) this.#catchUp()
    const rows = this.#rows
    const row = index * ROW_SIZE
    if (isListed && rows[row] !== this.#version) this.#list(index)
    this.count = this.traits = 0
    if (isListed && rows[row + 1] !== CROWDED) {
      for (let i = row + 2, end = i + rows[row + 1]; i < end; i++) this.#offer(rows[i], index, box)
    } else {
      this.#searchTree(shapes.staticTree, index, box)
      this.#searchTree(shapes.movingTree, index, box)
    }
  }

  #searchTree(tree: Quadtree, index: number, box: Float64Array): void {
    const count = tree.search(box, 0)
    this.found = grown(this.found, this.count + count)
    for (let i = 0; i < count; i++) this.#offer(tree.found[i], index, box)
  }

  #offer(other: number, index: number, box: Float64Array): void {
    const { tightBoxes, positions, bodies, at } = this.shapes
    const traits = this.shapes.traits[other]
    const k = other * 4
    let minX = tightBoxes[k]
    let minY = tightBoxes[k + 1]
    let maxX = tightBoxes[k + 2]
    let maxY = tightBoxes[k + 3]
    if (traits & KINEMATIC) {
      minX += Math.min(0, positions[k + 2] - positions[k])
      minY += Math.min(0, positions[k + 3] - positions[k + 1])
      maxX += Math.max(0, positions[k + 2] - positions[k])
      maxY += Math.max(0, positions[k + 3] - positions[k + 1])
    }
    const touches = +(minX <= box[2]) & +(maxX >= box[0]) & +(minY <= box[3]) & +(maxY >= box[1])
    if (!touches || !(traits & SOLID) || at[other] === undefined || bodies[other] === bodies[index]) return
    this.found[this.count++] = other
    this.traits |= traits
  }

  /** Gives a character a loose box that holds `box`, unless that is too large to be worth keeping. */
  #widen(index: number, box: Float64Array, own: Float64Array): boolean {
    const size = Math.min(own[2] - own[0], own[3] - own[1])
    const reach = Math.max(own[0] - box[0], own[1] - box[1], box[2] - own[2], box[3] - own[3])
    const isInRange = Math.max(-box[0], -box[1], box[2], box[3]) < MAX_COORDINATE
    if (!(reach < size * MAX_REACH && isInRange)) return false
    const listed = index * ROW_SIZE < this.#rows.length ? this.#rows[index * ROW_SIZE + 1] : CROWDED
    const wanted = listed === CROWDED || listed > FEW_NEIGHBOURS ? 0 : reach * MOVES_AHEAD
    const margin = Math.max(size * MIN_MARGIN, Math.min(size * MAX_MARGIN, wanted))
    for (let k = 0; k < 4; k++) this.#include[k] = box[k] + (k < 2 ? -margin : margin)
    this.shapes.loosen(index, this.#include)
    return true
  }

  /** Brings the lists up to date with the loose boxes that have changed. */
  #catchUp(): void {
    const { at, loosenedSolids } = this.shapes
    const { items, size } = loosenedSolids
    this.#rows = grown(this.#rows, at.length * ROW_SIZE)
    if (size > this.#made * 2 + 1) {
      // Discarding all lists and making them again takes fewer searches than updating them.
      this.#version = (this.#version % 2 ** 30) + 1
      this.#made = 0
    } else {
      for (let i = 0; i < size; i++) if (at[items[i]]) this.#announce(items[i])
    }
    loosenedSolids.clear()
  }

  #announce(index: number): void {
    const { movingTree, boxes, traits } = this.shapes
    const rows = this.#rows
    this.#forget(index)
    for (let i = 0, count = movingTree.search(boxes, index * 4); i < count; i++) {
      const character = movingTree.found[i]
      const row = character * ROW_SIZE
      if (!(traits[character] & CHARACTER) || rows[row] !== this.#version || rows[row + 1] === CROWDED) continue
      const end = row + 2 + rows[row + 1]
      let slot = row + 2
      while (slot < end && rows[slot] !== index) slot++
      if (slot < end) continue
      if (rows[row + 1] === MAX_LISTED) this.#forget(character)
      else rows[row + 2 + rows[row + 1]++] = index
    }
  }

  #forget(index: number): void {
    if (this.#rows[index * ROW_SIZE] === this.#version) this.#made--
    this.#rows[index * ROW_SIZE] = 0
  }

  #list(index: number): void {
    const { staticTree, movingTree, boxes, traits } = this.shapes
    const rows = this.#rows
    const row = index * ROW_SIZE
    let listed = 0
    for (let side = 0; side < 2; side++) {
      const tree = side === 0 ? staticTree : movingTree
      for (let i = 0, count = tree.search(boxes, index * 4); i < count; i++) {
        const other = tree.found[i]
        if (other === index || !(traits[other] & SOLID)) continue
        if (listed < MAX_LISTED) rows[row + 2 + listed] = other
        listed++
      }
    }
    rows[row] = this.#version
    rows[row + 1] = listed > MAX_LISTED ? CROWDED : listed
    this.#made++
  }
}
