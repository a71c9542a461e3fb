import { grown } from '../../../engine.js'
import { boxesTouch, larger } from './box-tests.js'
import { TYPE_CIRCLE, TYPE_OTHER } from './geometry-2d.js'
import { toleranceAt } from './narrow-phase-2d.js'
import type { Shapes } from './shapes.js'
import { TOUCH } from './touch-test.js'
import { CHARACTER, RIGID, SWEPT } from './traits.js'

/** With one of these traits, boxes can show that two shapes are apart, but not that they touch. */
const NEEDS_NARROW_PHASE = TYPE_OTHER | CHARACTER | SWEPT | RIGID

/** A list of pairs of shapes. */
export interface PairList {
  readonly count: number
  /** Two entity indices per pair. */
  readonly sides: Int32Array
  /** By pair: anything but `undefined` while they touch. */
  readonly contacts: readonly unknown[]
  /** By pair: the total distance that the two can travel before they could begin or cease to touch. */
  readonly safeDistances: Float64Array
}

/**
 * Picks out the few pairs whose contact may have begun or ended. It runs on thousands of pairs with unpredictable
 * outcomes, so its loops add 0 or 1 to a count where they could branch.
 */
export class PairFilter {
  /** The pairs that need a test, up to `toTestCount`. */
  toTest: Int32Array = new Int32Array(0)
  toTestCount = 0
  /** The pairs whose loose boxes no longer overlap, in rising order, up to `partedCount`. */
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

  /**
   * Subtracts this tick's travel from each safe distance. Fills `toTest` with the pairs that have none left, and
   * `parted` with those that may have a new loose box.
   */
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
      const pair = parted[i]
      parted[found] = pair
      found += 1 - boxesTouch(boxes, sides[pair * 2] * 4, sides[pair * 2 + 1] * 4)
    }
    this.partedCount = found
  }

  /**
   * Gives each pair in `toTest` a new safe distance, and drops it from the list if its boxes show that nothing changed.
   */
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
      // This covers rounding, and the distance within which a character counts as touching.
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
          // They may have touched during the tick, unless their gap is larger than the distance that they travelled.
          const isApart = (1 - touched) & +(gap - uncertainty > travels[a] + travels[b])
          safeDistances[pair] = either & SWEPT ? 0 : (gap - uncertainty) * isApart
          toTest[found] = pair
          found += 1 - isApart
          continue
        }
        // A circle counts as its centre with a radius added.
        const reach = halfAX * (traits[a] & TYPE_CIRCLE) + halfBX * (traits[b] & TYPE_CIRCLE)
        const x = larger(0, gapX + reach)
        const y = larger(0, gapY + reach)
        gap = Math.sqrt(x * x + y * y) - larger(0, -gap - reach) - reach
      }
      const clear = Math.abs(gap) - uncertainty
      safeDistances[pair] = larger(0, clear)
      toTest[found] = pair
      const isAsItWas = +(clear > 0) & (+(gap > 0) ^ touched)
      // A replaced collider may have another layer or mask, so its pairs are always tested.
      found += renewedCount > 0 && (isRenewed[a] | isRenewed[b]) !== 0 ? 1 : 1 - isAsItWas
    }
    this.toTestCount = found
  }
}
