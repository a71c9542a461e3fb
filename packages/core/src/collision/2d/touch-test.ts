import { simpleShapesOverlap } from './box-tests.js'
import { CIRCLE_FORM, OTHER_FORM } from './figure.js'
import { Meeting, toleranceAt } from './meeting.js'
import { AREA, CHARACTER, LEAVES_A_TRAIL, SWEPT, type Shapes } from './shapes.js'

/** A character rests against what blocks it without overlapping, so within this many tolerances they touch. */
export const TOUCH = 4

/** How many of the colliders that a character ran into in one tick are remembered. */
const MAX_BUMPS = 8

/** Decides whether two shapes are in contact at the end of a tick. */
export class TouchTest {
  /** Holds the normal, from `b` towards `a`, after `describe`. */
  readonly meeting = new Meeting()
  /** After `touches`: how far along a swept area's way they met, else 0. */
  time = 0
  /** After `touches`: they met on the way, but are apart now. */
  isPassing = false
  /** For each character's collider, the colliders that it ran into in this tick. */
  readonly #bumps: (number[] | undefined)[] = []

  constructor(private readonly shapes: Shapes) {}

  clearBumps(index: number): void {
    while (this.#bumps.length <= index) this.#bumps.push(undefined)
    const bumps = (this.#bumps[index] ??= Array.from({ length: MAX_BUMPS }, () => -1))
    for (let slot = 0; slot < MAX_BUMPS && bumps[slot] !== -1; slot++) bumps[slot] = -1
  }

  /** They count as touching, even if the other moves off later in the tick. */
  noteBump(index: number, other: number): void {
    const bumps = this.#bumps[index]!
    let slot = 0
    while (slot < MAX_BUMPS - 1 && bumps[slot] !== -1 && bumps[slot] !== other) slot++
    bumps[slot] = other
  }

  touches(a: number, b: number, wereTouching: boolean): boolean {
    const { traits } = this.shapes
    const either = traits[a] | traits[b]
    this.time = 0
    this.isPassing = false
    if (either & SWEPT) return this.#touchesOnTheWay(a, b, wereTouching)
    if (!(either & CHARACTER) || either & AREA) return this.#overlaps(a, b)
    const { positions } = this.shapes
    const margin = toleranceAt(positions[a * 4], positions[a * 4 + 1]) * TOUCH
    if (this.#isNear(a, b, margin) && this.describe(a, b) < margin) return true
    return (this.isPassing = (this.#bumped(a, b) || this.#bumped(b, a)) && this.#trailsMeet(a, b, margin / 2))
  }

  /** Gives the gap between two shapes as they are now, and leaves their normal in `meeting`. */
  describe(a: number, b: number): number {
    const { positions, at } = this.shapes
    const { meeting } = this
    meeting.x = positions[a * 4] - positions[b * 4]
    meeting.y = positions[a * 4 + 1] - positions[b * 4 + 1]
    meeting.measureFigures(at[a]!.figure, at[b]!.figure)
    return meeting.gap
  }

  #bumped(a: number, b: number): boolean {
    return (this.shapes.traits[a] & CHARACTER) !== 0 && a < this.#bumps.length && this.#bumps[a]?.includes(b) === true
  }

  /** Whether the boxes round their ways touch. Only then is the pair sure to be listed, however loose their boxes are. */
  #trailsMeet(a: number, b: number, margin: number): boolean {
    const { positions, tightBoxes, traits } = this.shapes
    for (let p = a * 4, q = b * 4; p < a * 4 + 2; p++, q++) {
      const backA = traits[a] & LEAVES_A_TRAIL ? positions[p + 2] - positions[p] : 0
      const backB = traits[b] & LEAVES_A_TRAIL ? positions[q + 2] - positions[q] : 0
      if (tightBoxes[p] + Math.min(0, backA) - tightBoxes[q + 2] - Math.max(0, backB) > margin) return false
      if (tightBoxes[q] + Math.min(0, backB) - tightBoxes[p + 2] - Math.max(0, backA) > margin) return false
    }
    return true
  }

  #isNear(a: number, b: number, margin: number): boolean {
    const boxes = this.shapes.tightBoxes
    const p = a * 4
    const q = b * 4
    return (
      boxes[p] - boxes[q + 2] < margin &&
      boxes[q] - boxes[p + 2] < margin &&
      boxes[p + 1] - boxes[q + 3] < margin &&
      boxes[q + 1] - boxes[p + 3] < margin
    )
  }

  /** Circles and upright rectangles, the usual shapes, are told from their boxes alone. */
  #overlaps(a: number, b: number): boolean {
    const { traits, tightBoxes } = this.shapes
    if ((traits[a] | traits[b]) & OTHER_FORM) return this.#isNear(a, b, 0) && this.describe(a, b) < 0
    return simpleShapesOverlap(tightBoxes, a * 4, b * 4, traits[a] & CIRCLE_FORM, traits[b] & CIRCLE_FORM) === 1
  }

  /** Replays the tick's motion of one against the other, each as it is turned now. What leaves no trail stands still. */
  #touchesOnTheWay(a: number, b: number, wereTouching: boolean): boolean {
    const { positions, traits, at } = this.shapes
    const overlaps = this.#overlaps(a, b)
    const { meeting } = this
    const startA = a * 4 + (traits[a] & LEAVES_A_TRAIL ? 2 : 0)
    const startB = b * 4 + (traits[b] & LEAVES_A_TRAIL ? 2 : 0)
    meeting.x = positions[startA] - positions[startB]
    meeting.y = positions[startA + 1] - positions[startB + 1]
    meeting.moveX = positions[a * 4] - positions[b * 4] - meeting.x
    meeting.moveY = positions[a * 4 + 1] - positions[b * 4 + 1] - meeting.y
    // Else rounding could make it meet again what it has just left.
    meeting.tolerance = toleranceAt(positions[a * 4], positions[a * 4 + 1])
    let first = Infinity
    let normalX = 0
    let normalY = 0
    for (const piece of at[a]!.figure.pieces) {
      for (const other of at[b]!.figure.pieces) {
        if (!meeting.sweep(piece, other) || meeting.time >= first) continue
        first = meeting.time
        normalX = meeting.normalX
        normalY = meeting.normalY
      }
    }
    if (overlaps ? first === Infinity : first >= 1 || (first < 0 && wereTouching)) return overlaps
    // What it started in comes before all that it ran into.
    this.time = first < 0 && overlaps ? 0 : Math.min(1, Math.max(first, Number.MIN_VALUE))
    this.isPassing = !overlaps
    meeting.normalX = normalX
    meeting.normalY = normalY
    return true
  }
}
