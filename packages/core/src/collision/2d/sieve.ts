import { grown } from '../../ecs/index-set.js'
import { boxesTouch } from './box-tests.js'
import { CIRCLE_FORM, OTHER_FORM } from './figure.js'
import { toleranceAt } from './meeting.js'
import type { Shapes } from './shapes.js'
import { TOUCH } from './touch-test.js'
import { CHARACTER, SWEPT } from './traits.js'

/** The traits with which boxes can only tell that shapes do not touch. */
const NEEDS_A_CLOSE_LOOK = OTHER_FORM | CHARACTER | SWEPT

/** A list of pairs of shapes. */
export interface PairList {
  readonly count: number
  /** Two entity indices per pair. */
  readonly sides: Int32Array
  /** By pair: anything but `undefined` while they touch. */
  readonly contacts: readonly unknown[]
  /** By pair: how far the two may yet travel between them before they can come to touch, or part. */
  readonly leeways: Float64Array
}

/**
 * Picks out the few pairs for which something may have changed. It runs on thousands of pairs whose outcomes no
 * processor can predict, so it counts where it could branch.
 */
export class Sieve {
  /** The pairs that need a test, up to `doubtfulCount`. */
  doubtful: Int32Array = new Int32Array(0)
  doubtfulCount = 0
  /** Those whose loose boxes have parted, in rising order, up to `partedCount`. */
  parted: Int32Array = new Int32Array(0)
  partedCount = 0

  constructor(private readonly shapes: Shapes) {}

  sift(pairs: PairList): void {
    this.doubtful = grown(this.doubtful, pairs.count + 1)
    this.parted = grown(this.parted, pairs.count + 1)
    this.#spendLeeways(pairs)
    this.#keepParted(pairs)
    this.#keepDoubtful(pairs)
  }

  /** Starts `doubtful` with the pairs whose leeway has run out, and `parted` with those that may have a new loose box. */
  #spendLeeways({ count, sides, leeways }: PairList): void {
    const { travels } = this.shapes
    const { doubtful, parted } = this
    let spent = 0
    let unsettled = 0
    for (let pair = 0; pair < count; pair++) {
      const left = leeways[pair] - travels[sides[pair * 2]] - travels[sides[pair * 2 + 1]]
      leeways[pair] = left
      doubtful[spent] = parted[unsettled] = pair
      spent += +(left < 0)
      unsettled += +(left === -Infinity)
    }
    this.doubtfulCount = spent
    this.partedCount = unsettled
  }

  #keepParted({ sides }: PairList): void {
    const { boxes } = this.shapes
    const { parted, partedCount } = this
    let found = 0
    for (let i = 0; i < partedCount; i++) {
      const pair = (parted[found] = parted[i])
      found += 1 - boxesTouch(boxes, sides[pair * 2] * 4, sides[pair * 2 + 1] * 4)
    }
    this.partedCount = found
  }

  /** Gives each a new leeway, and keeps those that their boxes do not show to be as they were. */
  #keepDoubtful({ sides, contacts, leeways }: PairList): void {
    const { traits, tightBoxes: boxes, travels } = this.shapes
    const isRenewed = this.shapes.renewed.flags
    const { doubtful, doubtfulCount } = this
    let found = 0
    for (let i = 0; i < doubtfulCount; i++) {
      const pair = doubtful[i]
      const a = sides[pair * 2]
      const b = sides[pair * 2 + 1]
      const minAX = boxes[a * 4]
      const minAY = boxes[a * 4 + 1]
      const minBX = boxes[b * 4]
      const minBY = boxes[b * 4 + 1]
      const halfAX = (boxes[a * 4 + 2] - minAX) / 2
      const halfAY = (boxes[a * 4 + 3] - minAY) / 2
      const halfBX = (boxes[b * 4 + 2] - minBX) / 2
      const halfBY = (boxes[b * 4 + 3] - minBY) / 2
      const gapX = Math.abs(minAX + halfAX - minBX - halfBX) - halfAX - halfBX
      const gapY = Math.abs(minAY + halfAY - minBY - halfBY) - halfAY - halfBY
      // Covers rounding, and the distance at which a character touches.
      const doubt = toleranceAt(minAX, minAY) * TOUCH * 2 + (halfAX + halfAY + halfBX + halfBY) * 1e-12
      const touched = +(contacts[pair] !== undefined)
      const either = traits[a] | traits[b]
      let leeway = 0
      let isSure = 0
      if (either & NEEDS_A_CLOSE_LOOK) {
        // They may have met on the way, unless they are further apart than they came.
        const gap = (gapX + gapY + Math.abs(gapX - gapY)) / 2 - doubt
        isSure = (1 - touched) & +(gap > travels[a] + travels[b])
        leeway = either & SWEPT ? 0 : gap * isSure
      } else {
        // A circle is a point with a reach. Adding |x| to x, and halving, clamps it at zero.
        const reach = halfAX * (traits[a] & CIRCLE_FORM) + halfBX * (traits[b] & CIRCLE_FORM)
        const x = (gapX + reach + Math.abs(gapX + reach)) / 2
        const y = (gapY + reach + Math.abs(gapY + reach)) / 2
        const widest = (gapX + gapY + Math.abs(gapX - gapY)) / 2 + reach
        const gap = Math.sqrt(x * x + y * y) + (widest - Math.abs(widest)) / 2 - reach
        const clear = Math.abs(gap) - doubt
        isSure = +(clear > 0) & (+(gap > 0) ^ touched) & +((isRenewed[a] | isRenewed[b]) === 0)
        leeway = (clear + Math.abs(clear)) / 2
      }
      leeways[pair] = leeway
      doubtful[found] = pair
      found += 1 - isSure
    }
    this.doubtfulCount = found
  }
}
