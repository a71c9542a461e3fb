import { Bounces } from './bounces.js'
import { grown } from '../../../engine.js'
import { larger, simpleShapesOverlap } from './box-tests.js'
import { TYPE_CIRCLE, TYPE_OTHER } from './geometry-2d.js'
import { NarrowPhase2D, toleranceAt } from './narrow-phase-2d.js'
import type { Shapes } from './shapes.js'
import { AREA, CHARACTER, HAS_PATH, RIGID, SWEPT } from './traits.js'

/**
 * A character rests against what blocks it without overlapping, so a gap of this many tolerances counts as touching.
 */
export const TOUCH = 4

/** How many of the colliders that a character ran into in one tick are remembered. */
const MAX_HITS = 8
const HITS_SIZE = MAX_HITS + 1

/** Decides whether two shapes are in contact at the end of a tick. */
export class TouchTest {
  /** Holds the normal, from `b` towards `a`, after `describe`. */
  readonly narrow = new NarrowPhase2D()
  /** After `touches`: how far along a swept area's path the shapes met, from 0 to 1. It is 0 for other shapes. */
  time = 0
  /** After `touches`: whether the shapes met during the tick, but are apart now. */
  isPassing = false
  /** For each character's collider, a row: how many colliders it ran into in this tick, then their indices. */
  #hits: Int32Array = new Int32Array(0)
  /** The gap below which the pair being tested touches. As an argument or a `#` field, V8 would box it. */
  private margin = 0

  readonly bounces: Bounces

  constructor(private readonly shapes: Shapes) {
    this.bounces = new Bounces(shapes)
  }

  clearHits(index: number): void {
    if (index * HITS_SIZE >= this.#hits.length) this.#hits = grown(this.#hits, (index + 1) * HITS_SIZE)
    this.#hits[index * HITS_SIZE] = 0
  }

  /** Notes that a character's shape ran into another. They count as touching, even if they part later in the tick. */
  noteHit(index: number, other: number): void {
    const hits = this.#hits
    const row = index * HITS_SIZE
    if (this.#hasHit(index, other)) return
    if (hits[row] < MAX_HITS) hits[row]++
    hits[row + hits[row]] = other
  }

  touches(a: number, b: number, wereTouching: boolean): boolean {
    const { traits } = this.shapes
    const either = traits[a] | traits[b]
    this.time = this.margin = 0
    this.isPassing = false
    if (either & (SWEPT | RIGID)) return this.#touchesAlongPath(a, b, wereTouching)
    if (!(either & CHARACTER) || either & AREA) return this.#overlaps(a, b)
    const { positions } = this.shapes
    this.margin = toleranceAt(positions[a * 4], positions[a * 4 + 1]) * TOUCH
    if (this.#isNear(a, b) && (either & TYPE_OTHER ? this.#isClose(a, b) : this.#isInReach(a, b))) return true
    this.isPassing = (this.#hasHit(a, b) || this.#hasHit(b, a)) && this.#pathsMeet(a, b)
    this.isPassing ||= this.bounces.between(a, b) !== undefined
    return this.isPassing
  }

  /** Leaves the gap and the normal of two shapes, as they are now, in `narrow`. */
  describe(a: number, b: number): void {
    const { positions, geometries, traits, extents } = this.shapes
    const { narrow } = this
    const p = a * 4
    const q = b * 4
    narrow.x = positions[p] - positions[q]
    narrow.y = positions[p + 1] - positions[q + 1]
    if (!(traits[a] & traits[b] & TYPE_CIRCLE)) return narrow.measureGeometries(geometries[a]!, geometries[b]!)
    // Two circles are measured from their boxes, which avoids a cache miss on each geometry in a crowd.
    const x = (extents[p] + extents[p + 2]) / 2 + narrow.x - (extents[q] + extents[q + 2]) / 2
    const y = (extents[p + 1] + extents[p + 3]) / 2 + narrow.y - (extents[q + 1] + extents[q + 3]) / 2
    const distance = Math.sqrt(x * x + y * y)
    narrow.gap = distance - (extents[p + 2] - extents[p] + extents[q + 2] - extents[q]) / 2
    narrow.normalX = distance > 0 ? x / distance : 1
    narrow.normalY = distance > 0 ? y / distance : 0
  }

  #isClose(a: number, b: number): boolean {
    this.describe(a, b)
    return this.narrow.gap < this.margin
  }

  /**
   * `#isClose` for circles and upright rectangles whose boxes are near. A circle counts as its centre with a radius.
   */
  #isInReach(a: number, b: number): boolean {
    const { traits, tightBoxes: boxes } = this.shapes
    if (!((traits[a] | traits[b]) & TYPE_CIRCLE)) return true
    const p = a * 4
    const q = b * 4
    const widthA = (boxes[p + 2] - boxes[p]) * (traits[a] & TYPE_CIRCLE)
    const reach = (widthA + (boxes[q + 2] - boxes[q]) * (traits[b] & TYPE_CIRCLE)) / 2
    const x = larger(0, larger(boxes[p] - boxes[q + 2], boxes[q] - boxes[p + 2]) + reach)
    const y = larger(0, larger(boxes[p + 1] - boxes[q + 3], boxes[q + 1] - boxes[p + 3]) + reach)
    return x * x + y * y < (reach + this.margin) * (reach + this.margin)
  }

  #hasHit(a: number, b: number): boolean {
    const hits = this.#hits
    const row = a * HITS_SIZE
    if (!(this.shapes.traits[a] & CHARACTER) || row >= hits.length) return false
    for (let i = hits[row]; i > 0; i--) if (hits[row + i] === b) return true
    return false
  }

  /**
   * Whether the boxes round two shapes' paths touch. Only then is the pair listed whatever the size of their loose
   * boxes, which no result may depend on.
   */
  #pathsMeet(a: number, b: number): boolean {
    const margin = this.margin / 2
    const { positions, tightBoxes, traits } = this.shapes
    for (let p = a * 4, q = b * 4; p < a * 4 + 2; p++, q++) {
      const backA = traits[a] & HAS_PATH ? positions[p + 2] - positions[p] : 0
      const backB = traits[b] & HAS_PATH ? positions[q + 2] - positions[q] : 0
      if (tightBoxes[p] + Math.min(0, backA) - tightBoxes[q + 2] - Math.max(0, backB) > margin) return false
      if (tightBoxes[q] + Math.min(0, backB) - tightBoxes[p + 2] - Math.max(0, backA) > margin) return false
    }
    return true
  }

  #isNear(a: number, b: number): boolean {
    const { margin } = this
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

  /**
   * Whether two shapes overlap. Circles and upright rectangles, the usual shapes, are tested from their boxes alone.
   */
  #overlaps(a: number, b: number): boolean {
    const { traits, tightBoxes } = this.shapes
    if ((traits[a] | traits[b]) & TYPE_OTHER) return this.#isNear(a, b) && this.#isClose(a, b)
    return simpleShapesOverlap(tightBoxes, a * 4, b * 4, traits[a] & TYPE_CIRCLE, traits[b] & TYPE_CIRCLE) === 1
  }

  /**
   * Sweeps one shape against the other over the tick's motion, each with its present rotation. A shape without
   * `HAS_PATH` counts as standing still.
   */
  #touchesAlongPath(a: number, b: number, wereTouching: boolean): boolean {
    const { positions, traits, geometries } = this.shapes
    const overlaps = this.#overlaps(a, b)
    const { narrow } = this
    const startA = a * 4 + (traits[a] & HAS_PATH ? 2 : 0)
    const startB = b * 4 + (traits[b] & HAS_PATH ? 2 : 0)
    narrow.x = positions[startA] - positions[startB]
    narrow.y = positions[startA + 1] - positions[startB + 1]
    narrow.moveX = positions[a * 4] - positions[b * 4] - narrow.x
    narrow.moveY = positions[a * 4 + 1] - positions[b * 4 + 1] - narrow.y
    // Without a tolerance, rounding could make a shape hit again what it has just left.
    narrow.tolerance = toleranceAt(positions[a * 4], positions[a * 4 + 1])
    let first = Infinity
    let normalX = 0
    let normalY = 0
    for (const part of geometries[a]!.parts) {
      for (const other of geometries[b]!.parts) {
        if (!narrow.sweep(part, other) || narrow.time >= first) continue
        first = narrow.time
        normalX = narrow.normalX
        normalY = narrow.normalY
      }
    }
    // A body that has turned may seem to have started inside an area that it was only near.
    if (first < 0 && !((traits[a] | traits[b]) & SWEPT)) return overlaps
    if (overlaps ? first === Infinity : first >= 1 || (first < 0 && wereTouching)) return overlaps
    // What the area started inside is reported before everything that it ran into.
    this.time = first < 0 && overlaps ? 0 : Math.min(1, Math.max(first, Number.MIN_VALUE))
    this.isPassing = !overlaps
    narrow.normalX = normalX
    narrow.normalY = normalY
    return true
  }
}
