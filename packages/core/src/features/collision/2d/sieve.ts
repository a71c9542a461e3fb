import { grown } from '../../../engine.js'
import { boxesTouch, larger } from './box-tests.js'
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
    const { flags: isRenewed, size: renewedCount } = this.shapes.renewed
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
      const halfBX = (boxes[b * 4 + 2] - minBX) / 2
      const apartX = minAX + halfAX - minBX - halfBX
      const touched = +(contacts[pair] !== undefined)
      const either = traits[a] | traits[b]
      // Covers rounding, and the distance at which a character touches.
      let doubt = toleranceAt(minAX, minAY) * TOUCH * 2 + (halfAX + halfBX) * 1e-12
      let gap = 0
      if (traits[a] & traits[b] & CIRCLE_FORM && !(either & NEEDS_A_CLOSE_LOOK)) {
        const apartY = minAY + halfAX - minBY - halfBX
        gap = Math.sqrt(apartX * apartX + apartY * apartY) - halfAX - halfBX
      } else {
        const halfAY = (boxes[a * 4 + 3] - minAY) / 2
        const halfBY = (boxes[b * 4 + 3] - minBY) / 2
        const gapX = Math.abs(apartX) - halfAX - halfBX
        const gapY = Math.abs(minAY + halfAY - minBY - halfBY) - halfAY - halfBY
        gap = larger(gapX, gapY)
        doubt += (halfAY + halfBY) * 1e-12
        if (either & NEEDS_A_CLOSE_LOOK) {
          // They may have met on the way, unless they are further apart than they came.
          const isApart = (1 - touched) & +(gap - doubt > travels[a] + travels[b])
          leeways[pair] = either & SWEPT ? 0 : (gap - doubt) * isApart
          doubtful[found] = pair
          found += 1 - isApart
          continue
        }
        // A circle is a point with a reach.
        const reach = halfAX * (traits[a] & CIRCLE_FORM) + halfBX * (traits[b] & CIRCLE_FORM)
        const x = larger(0, gapX + reach)
        const y = larger(0, gapY + reach)
        gap = Math.sqrt(x * x + y * y) - larger(0, -gap - reach) - reach
      }
      const clear = Math.abs(gap) - doubt
      leeways[pair] = larger(0, clear)
      doubtful[found] = pair
      const isAsItWas = +(clear > 0) & (+(gap > 0) ^ touched)
      // A new collider may have another layer or mask.
      found += renewedCount > 0 && (isRenewed[a] | isRenewed[b]) !== 0 ? 1 : 1 - isAsItWas
    }
    this.doubtfulCount = found
  }
}
