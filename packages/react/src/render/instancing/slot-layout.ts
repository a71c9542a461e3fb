import { LEAF_SLOTS, type BoundsTree } from './bounds-tree.js'

/** So few slots are not worth sorting. */
const FEW = 2 * LEAF_SLOTS
/** Instances that have drifted apart are sorted again at most once in this many frames. */
const FRAMES_BETWEEN_SORTS = 30

/** How many vacant or unsorted slots go with this many sorted ones. A small batch is quick to sort, so it is kept tidier. */
const allowanceFor = (count: number): number => LEAF_SLOTS + Math.max(count / 8, (count - 2048) / 3)

/**
 * How a batch's slots are laid out, and when they need sorting. First come the instances that rest, sorted by place. Then
 * come those that move, also sorted, so that a tick uploads one short range however many others rest. Last come those that
 * were added or began to move since. One that leaves a sorted slot leaves it vacant, which keeps the others in order.
 */
export class SlotLayout {
  /** The first slot after those that rest. */
  restingEnd = 0
  /** The first slot after those that are sorted. */
  sortedEnd = 0
  /** Set when a camera saw only a part of the batch. While none does, sorting the moving ones would gain nothing. */
  wasCulled = false
  #mustSortAll = false
  #vacantResting = 0
  #vacantMoving = 0
  /** `BoundsTree.spread` of the slots from `restingEnd` on, when they were last sorted. */
  #sortedSpread = 0
  #framesSinceCheck = 0
  #mayHaveSpread = false

  get vacantCount(): number {
    return this.#vacantResting + this.#vacantMoving
  }

  /** Says whether this many resting slots may fall vacant. If not, the next `check` has all sorted. */
  allowsVacating(count: number): boolean {
    this.#mustSortAll = this.#vacantResting + count > allowanceFor(this.restingEnd)
    return !this.#mustSortAll
  }

  noteVacant(slot: number): void {
    if (slot < this.restingEnd) this.#vacantResting++
    else this.#vacantMoving++
  }

  /** Called once in each frame. Says which slots need sorting now. */
  check(count: number, hasChanged: boolean, tree: BoundsTree): 'all' | 'moving' | undefined {
    this.#framesSinceCheck++
    this.#mayHaveSpread ||= hasChanged
    const isSparse = this.#vacantResting > allowanceFor(this.restingEnd)
    if (isSparse || this.#mustSortAll || (count > FEW && count - this.sortedEnd > allowanceFor(this.sortedEnd))) return 'all'
    const moving = count - this.restingEnd
    if (this.#vacantMoving > allowanceFor(moving)) return 'moving'
    if (moving <= FEW || !this.wasCulled || !this.#mayHaveSpread || this.#framesSinceCheck < FRAMES_BETWEEN_SORTS) {
      return undefined
    }
    this.#framesSinceCheck = 0
    this.#mayHaveSpread = false
    this.wasCulled = false
    return tree.spread(this.restingEnd, count) > 2 * this.#sortedSpread ? 'moving' : undefined
  }

  /** Notes that the slots from `start` on have no vacant ones among them any more, and how far they are in order. */
  noteSorted(start: number, restingEnd: number, sortedEnd: number, spread: number): void {
    if (start === 0) this.#vacantResting = 0
    this.#mustSortAll = false
    this.#vacantMoving = 0
    this.restingEnd = restingEnd
    this.sortedEnd = sortedEnd
    this.#sortedSpread = spread
    this.#framesSinceCheck = 0
    this.#mayHaveSpread = false
  }
}
