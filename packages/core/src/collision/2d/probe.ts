import type { Characters } from '../characters.js'
import type { Layers } from '../layers.js'
import type { Body } from '../space.js'
import { Meeting, toleranceAt } from './meeting.js'
import { AREA, type Shape, type Shapes } from './shapes.js'

/** The least that a `oneWay` collider's normal points up where it is stood on. */
const ONE_WAY_NORMAL = 0.5

/** A character's shapes, shifted by `x` and `y` from where the space has them, and what they meet there. */
export class Probe {
  x = 0
  y = 0
  tolerance = 0
  /** Its colliders, up to `ownCount`. */
  readonly own: Shape[] = []
  ownCount = 0
  /** A body that blocks nothing for now. */
  ignored: Body | undefined
  passesOneWay = false

  /** The colliders that may block it, up to `nearCount`. */
  readonly near: Shape[] = []
  nearCount = 0

  // The result of the last test that gave true.
  /** The collider that was met, and the character's own that met it. */
  other!: Shape
  mine!: Shape
  normalX = 0
  normalY = 0
  /** The share of the move that is free. */
  time = 0
  depth = 0

  readonly #masks: number[] = []
  readonly #meeting = new Meeting()
  /** Round its shapes, before the shift. */
  readonly #box = new Float64Array(4)
  /** Where `near` was looked for. */
  readonly #searched = new Float64Array(4)

  constructor(
    private readonly shapes: Shapes,
    private readonly layers: Layers,
    private readonly characters: Characters,
  ) {}

  /** The smaller of its width and height. */
  get size(): number {
    return Math.min(this.#box[2] - this.#box[0], this.#box[3] - this.#box[1])
  }

  /** Takes up a character. Gives false if it has no 2D collider. */
  begin(body: Body): boolean {
    const { at, tightBoxes } = this.shapes
    const box = this.#box
    this.x = this.y = this.ownCount = 0
    this.ignored = undefined
    for (let i = 0; i < body.colliders.length; i++) {
      const collider = body.colliders[i]
      const shape = collider.index < at.length ? at[collider.index] : undefined
      if (!shape) continue
      for (let k = 0; k < 4; k++) {
        const edge = tightBoxes[collider.index * 4 + k]
        box[k] = this.ownCount === 0 ? edge : k < 2 ? Math.min(box[k], edge) : Math.max(box[k], edge)
      }
      this.#masks[this.ownCount] = this.characters.blockingMask(collider)
      this.own[this.ownCount++] = shape
    }
    this.tolerance = toleranceAt(box[0], box[1])
    this.#searched[0] = Infinity
    return this.ownCount > 0
  }

  /** Makes sure that `near` has all that lies within these distances of where it is. */
  lookAround(reachX: number, reachY: number): void {
    const box = this.#box
    const searched = this.#searched
    const minX = box[0] + this.x - reachX
    const minY = box[1] + this.y - reachY
    const maxX = box[2] + this.x + reachX
    const maxY = box[3] + this.y + reachY
    if (minX >= searched[0] && minY >= searched[1] && maxX <= searched[2] && maxY <= searched[3]) return
    const spare = this.tolerance * 16
    searched[0] = minX - spare
    searched[1] = minY - spare
    searched[2] = maxX + spare
    searched[3] = maxY + spare
    const { at, traits, staticTree, movingTree } = this.shapes
    const { body } = this.own[0].collider
    this.nearCount = 0
    for (let pass = 0; pass < 2; pass++) {
      const tree = pass === 0 ? staticTree : movingTree
      for (let i = 0, count = tree.search(searched, 0); i < count; i++) {
        const index = tree.found[i]
        if (!(traits[index] & AREA) && at[index]!.collider.body !== body) this.near[this.nearCount++] = at[index]!
      }
    }
  }

  /** Finds the first thing in the way of a move. What it is already inside blocks only with `isStrict`. */
  cast(moveX: number, moveY: number, isStrict: boolean): boolean {
    this.lookAround(Math.abs(moveX), Math.abs(moveY))
    const meeting = this.#meeting
    meeting.moveX = moveX
    meeting.moveY = moveY
    meeting.tolerance = this.tolerance
    // A little past the end, so that a move which would stop just inside a surface stops on it.
    let first = 1 + this.tolerance / (Math.abs(moveX) + Math.abs(moveY))
    let isHit = false
    for (let i = 0; i < this.nearCount; i++) {
      const other = this.near[i]
      for (let k = 0; k < this.ownCount; k++) {
        if (!this.#line(k, other) || !this.#isOnTheWay(this.own[k], other)) continue
        const time = this.#firstMeeting(this.own[k], other, first, isStrict)
        if (time > first || (time === first && !(isHit && this.#winsTie(other)))) continue
        first = time
        isHit = true
        this.#keep(this.own[k], other)
      }
    }
    return isHit
  }

  /** Finds where a collider's move in this tick ran into it, as if it had moved the other way. */
  castAgainstMoved(other: Shape, moveX: number, moveY: number): boolean {
    const meeting = this.#meeting
    meeting.moveX = -moveX
    meeting.moveY = -moveY
    meeting.tolerance = this.tolerance
    let first = 1
    for (let k = 0; k < this.ownCount; k++) {
      if (!this.#line(k, other)) continue
      meeting.x += moveX
      meeting.y += moveY
      const time = this.#firstMeeting(this.own[k], other, first, false)
      if (time >= first) continue
      first = time
      this.#keep(this.own[k], other)
    }
    return first < 1
  }

  /** Finds what it is deepest inside. */
  findOverlap(): boolean {
    this.lookAround(0, 0)
    const meeting = this.#meeting
    meeting.moveX = meeting.moveY = 0
    let deepest = this.tolerance / 4
    let isHit = false
    for (let i = 0; i < this.nearCount; i++) {
      const other = this.near[i]
      for (let k = 0; k < this.ownCount; k++) {
        if (!this.#line(k, other) || !this.#isOnTheWay(this.own[k], other)) continue
        meeting.measureFigures(this.own[k].figure, other.figure)
        const depth = -meeting.gap
        if (depth < deepest || (depth === deepest && !(isHit && this.#winsTie(other)))) continue
        // A one-way platform only makes up for rounding under those that stand on it.
        if (other.collider.values.oneWay && (depth > this.tolerance * 2 || meeting.normalY < ONE_WAY_NORMAL)) continue
        deepest = this.depth = depth
        isHit = true
        this.#keep(this.own[k], other)
      }
    }
    return isHit
  }

  /** Sets `meeting` to one of its shapes and another. Gives false where that does not block it. */
  #line(own: number, { collider }: Shape): boolean {
    if (collider.body === this.ignored || !this.layers.covers(this.#masks[own], collider.layer)) return false
    if (this.passesOneWay && collider.values.oneWay) return false
    const { positions } = this.shapes
    const from = this.own[own].collider.index * 4
    this.#meeting.x = positions[from] - positions[collider.index * 4] + this.x
    this.#meeting.y = positions[from + 1] - positions[collider.index * 4 + 1] + this.y
    return true
  }

  /** Whether their boxes meet during the move. */
  #isOnTheWay({ figure: { box } }: Shape, { figure: { box: other } }: Shape): boolean {
    const { x, y, moveX, moveY } = this.#meeting
    return (
      x + box[0] + Math.min(0, moveX) < other[2] &&
      x + box[2] + Math.max(0, moveX) > other[0] &&
      y + box[1] + Math.min(0, moveY) < other[3] &&
      y + box[3] + Math.max(0, moveY) > other[1]
    )
  }

  /** The time of the first meeting up to `latest`, which is left in `meeting`, or Infinity. */
  #firstMeeting(mine: Shape, other: Shape, latest: number, isStrict: boolean): number {
    const meeting = this.#meeting
    const { oneWay } = other.collider.values
    const ours = mine.figure.pieces
    const theirs = other.figure.pieces
    let first = Infinity
    let normalX = 0
    let normalY = 0
    for (let i = 0; i < ours.length; i++) {
      for (let j = 0; j < theirs.length; j++) {
        if (!meeting.sweep(ours[i], theirs[j]) || meeting.time > latest || meeting.time >= first) continue
        if (oneWay && (meeting.time < 0 || meeting.normalY < ONE_WAY_NORMAL)) continue
        const closing = -(meeting.normalX * meeting.moveX + meeting.normalY * meeting.moveY)
        if (meeting.time < 0 && (!isStrict || closing <= this.tolerance * 1e-3)) continue
        first = meeting.time
        normalX = meeting.normalX
        normalY = meeting.normalY
      }
    }
    meeting.time = first
    meeting.normalX = normalX
    meeting.normalY = normalY
    return first
  }

  /** The trees' order depends on history, so a tie goes to the older entity. */
  #winsTie(other: Shape): boolean {
    return other.collider.entity < this.other.collider.entity
  }

  #keep(mine: Shape, other: Shape): void {
    const meeting = this.#meeting
    this.mine = mine
    this.other = other
    this.normalX = meeting.normalX
    this.normalY = meeting.normalY
    this.time = Math.min(1, meeting.touchTime)
  }
}
