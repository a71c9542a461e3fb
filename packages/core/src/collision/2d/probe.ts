import type { Characters } from '../characters.js'
import type { Layers } from '../layers.js'
import type { Body } from '../space.js'
import { BOX_FORM, POINT, type Piece } from './figure.js'
import { Meeting, toleranceAt } from './meeting.js'
import { ONE_WAY_NORMAL, OneWays } from './one-ways.js'
import { AREA, CHARACTER, KINEMATIC, STATIC, type Shape, type Shapes } from './shapes.js'
import { StaticCache } from './static-cache.js'

/** How many tolerances along a face are looked at to tell whether it is hidden in a seam. */
const SEAM_REACH = 64

/** The traits of every body that can block. */
export const SOLID = STATIC | KINEMATIC | CHARACTER

/** A character's shapes, shifted by `x` and `y` from where the space has them, and what they meet there. */
export class Probe {
  x = 0
  y = 0
  /** Input to `lookAround`, `cast` and `advance`. They are fields so that no number is boxed on its way through a call. */
  moveX = 0
  moveY = 0
  tolerance = 0
  /** Its colliders, up to `ownCount`. */
  readonly own: Shape[] = []
  ownCount = 0
  /** A body that blocks nothing for now. */
  ignored: Body | undefined
  readonly oneWays: OneWays
  passesCharacters = false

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

  /** The pieces of `mine` and `other` that met in a cast, and those of the last pair that was tried. */
  #myPiece = POINT
  #otherPiece = POINT
  #myTriedPiece = POINT
  #otherTriedPiece = POINT
  readonly #masks: number[] = []
  readonly #statics: StaticCache
  readonly #meeting = new Meeting()
  /** Round its shapes, before the shift. */
  readonly #box = new Float64Array(4)
  /** Where `near` was looked for. */
  readonly #searched = new Float64Array(4)

  constructor(
    private readonly shapes: Shapes,
    private readonly layers: Layers,
    private readonly characters: Characters,
  ) {
    this.oneWays = new OneWays(shapes)
    this.#statics = new StaticCache(shapes)
  }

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
    this.passesCharacters = false
    this.oneWays.reset(this.characters.columns.dropThrough[body.index] !== 0)
    for (let i = 0; i < body.colliders.length; i++) {
      const collider = body.colliders[i]
      const shape = collider.index < at.length ? at[collider.index] : undefined
      if (!shape) continue
      const from = collider.index * 4
      for (let k = 0; k < 2; k++) {
        if (this.ownCount === 0 || tightBoxes[from + k] < box[k]) box[k] = tightBoxes[from + k]
        if (this.ownCount === 0 || tightBoxes[from + k + 2] > box[k + 2]) box[k + 2] = tightBoxes[from + k + 2]
      }
      this.#masks[this.ownCount] = this.characters.blockingMask(collider)
      this.own[this.ownCount++] = shape
    }
    this.tolerance = toleranceAt(box[0], box[1])
    this.forgetSurroundings()
    return this.ownCount > 0
  }

  /** Makes the next test search anew, so that it need not go through all that a long cast found. */
  forgetSurroundings(): void {
    this.#searched[0] = Infinity
  }

  /** Makes sure that `near` has all that the move could reach, either way along each axis. */
  lookAround(): void {
    const reachX = Math.abs(this.moveX)
    const reachY = Math.abs(this.moveY)
    const box = this.#box
    const searched = this.#searched
    const minX = box[0] + this.x - reachX
    const minY = box[1] + this.y - reachY
    const maxX = box[2] + this.x + reachX
    const maxY = box[3] + this.y + reachY
    if (minX >= searched[0] && minY >= searched[1] && maxX <= searched[2] && maxY <= searched[3]) return
    const spare = this.tolerance * SEAM_REACH * 2
    searched[0] = minX - spare
    searched[1] = minY - spare
    searched[2] = maxX + spare
    searched[3] = maxY + spare
    this.#search()
  }

  #search(): void {
    const { at, traits, boxes, movingTree } = this.shapes
    const { body } = this.own[0].collider
    const searched = this.#searched
    const statics = this.#statics.search(body.index, searched, this.#box)
    this.nearCount = 0
    for (let i = 0; i < this.#statics.count; i++) {
      const k = statics[i] * 4
      if (boxes[k] > searched[2] || boxes[k + 2] < searched[0]) continue
      if (boxes[k + 1] <= searched[3] && boxes[k + 3] >= searched[1]) this.near[this.nearCount++] = at[statics[i]]!
    }
    const self = this.own[0].collider.index
    for (let i = 0, count = movingTree.search(searched, 0); i < count; i++) {
      const index = movingTree.found[i]
      if (index === self || traits[index] & AREA) continue
      if (at[index]!.collider.body !== body) this.near[this.nearCount++] = at[index]!
    }
  }

  /** Finds the first thing in the way of the move. What it is already inside blocks only if it has one of `firmTraits`. */
  cast(firmTraits: number): boolean {
    const { moveX, moveY } = this
    this.lookAround()
    if (this.nearCount === 0) return false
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
        const isStrict = (this.shapes.traits[other.collider.index] & firmTraits) !== 0
        this.#sweep(this.own[k], other, isStrict)
        const { time } = meeting
        if (time > first || (time === first && !(isHit && this.#winsTie(other)))) continue
        first = time
        isHit = true
        this.#keep(this.own[k], other)
      }
    }
    if (isHit && first >= 0 && this.#mayHaveSeam()) this.#mendSeam()
    return isHit
  }

  /** Moves it as far as it can go. Gives true if something stopped it. */
  advance(firmTraits: number): boolean {
    const isBlocked = this.cast(firmTraits)
    if (!isBlocked) this.time = 1
    this.x += this.moveX * this.time
    this.y += this.moveY * this.time
    return isBlocked
  }

  /** Sets the move. */
  aim(moveX: number, moveY: number): this {
    this.moveX = moveX
    this.moveY = moveY
    return this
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
      if (other.collider.values.oneWay && moveY < 0) {
        meeting.measureFigures(this.own[k].figure, other.figure)
        if (meeting.gap < -2 * this.tolerance) this.oneWays.noteInside(other, true)
      }
      this.#sweep(this.own[k], other, false)
      const { time } = meeting
      if (time >= first) continue
      first = time
      this.#keep(this.own[k], other)
    }
    return first < 1
  }

  /** Finds what it is deepest inside: of the static colliders if any, else of the platforms, else of the characters. */
  findOverlap(): boolean {
    this.aim(0, 0).lookAround()
    if (this.nearCount === 0) return false
    const meeting = this.#meeting
    meeting.moveX = meeting.moveY = 0
    let firstRank = SOLID
    for (let i = 0; i < this.nearCount; i++) {
      const other = this.near[i]
      const rank = this.shapes.traits[other.collider.index] & SOLID
      for (let k = 0; k < this.ownCount; k++) {
        if (!this.#line(k, other) || !this.#isOnTheWay(this.own[k], other)) continue
        meeting.measureFigures(this.own[k].figure, other.figure)
        const depth = -meeting.gap
        if (depth <= this.tolerance / 4) continue
        // A one-way platform only makes up for rounding under those that stand on it.
        if (other.collider.values.oneWay && (depth > this.tolerance * 2 || meeting.normalY < ONE_WAY_NORMAL)) {
          this.oneWays.noteInside(other, false)
          continue
        }
        if (rank > firstRank) continue
        if (rank === firstRank && (depth < this.depth || (depth === this.depth && !this.#winsTie(other)))) continue
        firstRank = rank
        this.depth = depth
        this.#keep(this.own[k], other)
      }
    }
    return firstRank !== SOLID
  }

  /** Whether the middle of one of its shapes is in a static collider that blocks it. */
  isBuried(): boolean {
    for (let k = 0; k < this.ownCount; k++) {
      for (const { vertices } of this.own[k].figure.pieces) {
        let x = 0
        let y = 0
        for (let v = 0; v < vertices.length; v += 2) {
          x += (vertices[v] * 2) / vertices.length
          y += (vertices[v + 1] * 2) / vertices.length
        }
        if (this.#isInside(k, POINT, x, y, STATIC, this.tolerance)) return true
      }
    }
    return false
  }

  /** Whether a piece, shifted from one of its shapes, has less than `gap` to a collider that is not one-way. */
  #isInside(own: number, piece: Piece, x: number, y: number, traits: number, gap: number): boolean {
    const meeting = this.#meeting
    for (let i = 0; i < this.nearCount; i++) {
      const other = this.near[i]
      if (!(this.shapes.traits[other.collider.index] & traits) || !this.#line(own, other)) continue
      if (other.collider.values.oneWay) continue
      meeting.x += x
      meeting.y += y
      for (const theirs of other.figure.pieces) {
        meeting.measure(piece, theirs)
        if (meeting.gap < gap) return true
      }
    }
    return false
  }

  /** Circles have no corner to catch, and upright boxes overlap the next tile before they leave the last. */
  #mayHaveSeam(): boolean {
    if (this.#myPiece.radius + this.#otherPiece.radius > 0) return false
    return this.mine.figure.form !== BOX_FORM || this.other.figure.form !== BOX_FORM
  }

  /**
   * A corner that comes down exactly on the seam of two tiles may meet the side of one, which the other hides. The
   * surface is then the face that adjoins it.
   */
  #mendSeam(): void {
    const { moveX, moveY } = this
    const meeting = this.#meeting
    const own = this.own.indexOf(this.mine)
    const x = moveX * this.time
    const y = moveY * this.time
    for (let side = -1; side <= 1; side += 2) {
      const alongX = -this.normalY * side * SEAM_REACH * this.tolerance
      const alongY = this.normalX * side * SEAM_REACH * this.tolerance
      this.#line(own, this.other)
      meeting.x += x + alongX
      meeting.y += y + alongY
      meeting.measure(this.#myPiece, this.#otherPiece)
      const { normalX, normalY } = meeting
      const faceEnds = normalX * this.normalX + normalY * this.normalY < 1 - 1e-9
      if (!faceEnds || normalX * moveX + normalY * moveY >= 0) continue
      if (!this.#isInside(own, this.#myPiece, x - alongX, y - alongY, SOLID, -2 * this.tolerance)) continue
      this.normalX = normalX
      this.normalY = normalY
      return
    }
  }

  /** Sets `meeting` to one of its shapes and another. Gives false where that does not block it. */
  #line(own: number, { collider }: Shape): boolean {
    if (collider.body === this.ignored || !this.layers.covers(this.#masks[own], collider.layer)) return false
    if (this.oneWays.passesAll && collider.values.oneWay) return false
    const { positions, traits } = this.shapes
    if (this.passesCharacters && traits[collider.index] & CHARACTER) return false
    const from = this.own[own].collider.index * 4
    this.#meeting.x = positions[from] - positions[collider.index * 4] + this.x
    this.#meeting.y = positions[from + 1] - positions[collider.index * 4 + 1] + this.y
    return true
  }

  /** Whether their boxes overlap during the move by more than a rounding error. */
  #isOnTheWay({ figure: { box } }: Shape, { figure: { box: other } }: Shape): boolean {
    const { x, y, moveX, moveY } = this.#meeting
    const hair = this.tolerance / 8
    return (
      x + box[0] + (moveX < 0 ? moveX : 0) + hair < other[2] &&
      x + box[2] + (moveX > 0 ? moveX : 0) - hair > other[0] &&
      y + box[1] + (moveY < 0 ? moveY : 0) + hair < other[3] &&
      y + box[3] + (moveY > 0 ? moveY : 0) - hair > other[1]
    )
  }

  /** Leaves the first meeting of two shapes in `meeting`. With none, its time is Infinity. */
  #sweep(mine: Shape, other: Shape, isStrict: boolean): void {
    const meeting = this.#meeting
    const { oneWay } = other.collider.values
    const ours = mine.figure.pieces
    const theirs = other.figure.pieces
    let first = Infinity
    let normalX = 0
    let normalY = 0
    for (let i = 0; i < ours.length; i++) {
      for (let j = 0; j < theirs.length; j++) {
        if (!meeting.sweep(ours[i], theirs[j]) || meeting.time >= first) continue
        if (oneWay && !this.oneWays.catches(ours[i], other, theirs[j], meeting)) continue
        const closing = -(meeting.normalX * meeting.moveX + meeting.normalY * meeting.moveY)
        if (meeting.time < 0 && (!isStrict || closing <= this.tolerance * 1e-3)) continue
        first = meeting.time
        this.#myTriedPiece = ours[i]
        this.#otherTriedPiece = theirs[j]
        normalX = meeting.normalX
        normalY = meeting.normalY
      }
    }
    meeting.time = first
    meeting.normalX = normalX
    meeting.normalY = normalY
  }

  /** The trees' order depends on history, so a tie goes to the older entity. */
  #winsTie(other: Shape): boolean {
    return other.collider.entity < this.other.collider.entity
  }

  #keep(mine: Shape, other: Shape): void {
    const meeting = this.#meeting
    this.mine = mine
    this.other = other
    this.#myPiece = this.#myTriedPiece
    this.#otherPiece = this.#otherTriedPiece
    this.normalX = meeting.normalX
    this.normalY = meeting.normalY
    const { touchTime } = meeting
    this.time = touchTime < 1 ? touchTime : 1
  }
}
