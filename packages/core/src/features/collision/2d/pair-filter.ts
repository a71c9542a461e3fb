import { grown } from '../../../engine.js'
import { boxesTouch, larger } from './box-tests.js'
import { TYPE_CIRCLE, TYPE_OTHER } from './geometry-2d.js'
import { toleranceAt } from './narrow-phase-2d.js'
import type { Shapes } from './shapes.js'
import { TOUCH } from './touch-test.js'
import { CHARACTER, SWEPT } from './traits.js'

/** The traits with which boxes can only tell that shapes do not touch. */
const NEEDS_NARROW_PHASE = TYPE_OTHER | CHARACTER | SWEPT

/** A list of pairs of shapes. */
export interface PairList {
  readonly count: number
  /** Two entity indices per pair. */
  readonly sides: Int32Array
  /** By pair: anything but `undefined` while they touch. */
  readonly contacts: readonly unknown[]
  /** By pair: how far the two may yet travel between them before they can come to touch, or part. */
  readonly safeDistances: Float64Array
}

/**
 * Picks out the few pairs for which something may have changed. It runs on thousands of pairs whose outcomes no
 * processor can predict, so it counts where it could branch.
 */
export class PairFilter {
  /** The pairs that need a test, up to `toTestCount`. */
  toTest: Int32Array = new Int32Array(0)
  toTestCount = 0
  /** Those whose loose boxes have parted, in rising order, up to `partedCount`. */
  parted: Int32Array = new Int32Array(0)
  partedCount = 0

  constructor(private readonly shapes: Shapes) {}

  run(pairs: PairList): void {
    this.toTest = grown(this.toTest, pairs.count + 1)
    this.parted = grown(this.parted, pairs.count + 1)
    this.#spendSafeDistances(pairs)
    this.#keepParted(pairs)
    this.#keepUncertain(pairs)
  }

  /** Starts `toTest` with the pairs whose leeway has run out, and `parted` with those that may have a new loose box. */
  #spendSafeDistances({ count, sides, safeDistances }: PairList): void {
    const { travels } = this.shapes
    const { toTest, parted } = this
    let spent = 0
    let unsettled = 0
    for (let pair = 0; pair < count; pair++) {
      const left = safeDistances[pair] - travels[sides[pair * 2]] - travels[sides[pair * 2 + 1]]
      safeDistances[pair] = left
      toTest[spent] = parted[unsettled] = pair
      spent += +(left < 0)
      unsettled += +(left === -Infinity)
    }
    this.toTestCount = spent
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
  #keepUncertain({ sides, contacts, safeDistances }: PairList): void {
    const { traits, tightBoxes: boxes, travels } = this.shapes
    const { flags: isRenewed, size: renewedCount } = this.shapes.renewed
    const { toTest, toTestCount } = this
    let found = 0
    for (let i = 0; i < toTestCount; i++) {
      const pair = toTest[i]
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
      let uncertainty = toleranceAt(minAX, minAY) * TOUCH * 2 + (halfAX + halfBX) * 1e-12
      let gap = 0
      if (traits[a] & traits[b] & TYPE_CIRCLE && !(either & NEEDS_NARROW_PHASE)) {
        const apartY = minAY + halfAX - minBY - halfBX
        gap = Math.sqrt(apartX * apartX + apartY * apartY) - halfAX - halfBX
      } else {
        const halfAY = (boxes[a * 4 + 3] - minAY) / 2
        const halfBY = (boxes[b * 4 + 3] - minBY) / 2
        const gapX = Math.abs(apartX) - halfAX - halfBX
        const gapY = Math.abs(minAY + halfAY - minBY - halfBY) - halfAY - halfBY
        gap = larger(gapX, gapY)
        uncertainty += (halfAY + halfBY) * 1e-12
        if (either & NEEDS_NARROW_PHASE) {
          // They may have met on the way, unless they are further apart than they came.
          const isApart = (1 - touched) & +(gap - uncertainty > travels[a] + travels[b])
          safeDistances[pair] = either & SWEPT ? 0 : (gap - uncertainty) * isApart
          toTest[found] = pair
          found += 1 - isApart
          continue
        }
        // A circle is a point with a reach.
        const reach = halfAX * (traits[a] & TYPE_CIRCLE) + halfBX * (traits[b] & TYPE_CIRCLE)
        const x = larger(0, gapX + reach)
        const y = larger(0, gapY + reach)
        gap = Math.sqrt(x * x + y * y) - larger(0, -gap - reach) - reach
      }
      const clear = Math.abs(gap) - uncertainty
      safeDistances[pair] = larger(0, clear)
      toTest[found] = pair
      const isAsItWas = +(clear > 0) & (+(gap > 0) ^ touched)
      // A new collider may have another layer or mask.
      found += renewedCount > 0 && (isRenewed[a] | isRenewed[b]) !== 0 ? 1 : 1 - isAsItWas
    }
    this.toTestCount = found
  }
}
