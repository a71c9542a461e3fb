import { CharacterShapes, SEAM_REACH } from './character-shapes.js'
import { POINT, TYPE_BOX } from './geometry-2d.js'
import { ONE_WAY_NORMAL } from './one-way-filter.js'
import { ONE_WAY, RIGID, SHAPE_TYPE, SOLID } from './traits.js'

/** Overlap tests and casts for one character, against the shapes near it. */
export class CharacterProbe2D extends CharacterShapes {
  // These fields hold the result of the last test that gave true.
  /** The shape that was hit. `mine` is the character's own shape that hit it. */
  other = 0
  mine = 0
  normalX = 0
  normalY = 0
  /** The share of the move that is free, from 0 to 1. */
  time = 0
  depth = 0

  /** Input: the least y of a floor's normal, or above 1 where there are only walls. */
  leastFloorY = 0

  /** The parts of `mine` and `other` that met in a cast, and those of the last pair that was tried. */
  #myPart = POINT
  #otherPart = POINT
  #myTriedPart = POINT
  #otherTriedPart = POINT

  /**
   * Finds the first shape in the way of the move. A shape that the character already overlaps blocks it only if the
   * shape has one of the traits in `blockingInside`.
   */
  cast(blockingInside: number): boolean {
    this.findNear()
    const { moveX, moveY, narrow, near, tolerance } = this
    if (near.count === 0) return false
    const { tightBoxes: boxes, traits } = this.shapes
    narrow.moveX = moveX
    narrow.moveY = moveY
    narrow.tolerance = tolerance
    // Look a little past the end, so that a move which would stop just inside a surface stops on it.
    let first = 1 + tolerance / (Math.abs(moveX) + Math.abs(moveY))
    let isHit = false
    // Boxes must overlap during the move by more than a rounding error.
    const reachX = Math.abs(moveX) / 2 - tolerance / 8
    const reachY = Math.abs(moveY) / 2 - tolerance / 8
    const x = this.x + moveX / 2
    const y = this.y + moveY / 2
    for (let k = 0; k < this.ownCount; k++) {
      const mine = this.own[k]
      const minX = boxes[mine * 4] + (x - reachX)
      const minY = boxes[mine * 4 + 1] + (y - reachY)
      const maxX = boxes[mine * 4 + 2] + (x + reachX)
      const maxY = boxes[mine * 4 + 3] + (y + reachY)
      for (let i = 0; i < near.count; i++) {
        const other = near.found[i]
        const at = other * 4
        const isOnTheWay =
          +(minX < boxes[at + 2]) & +(maxX > boxes[at]) & +(minY < boxes[at + 3]) & +(maxY > boxes[at + 1])
        if (!isOnTheWay || !this.pairWith(k, other)) continue
        this.#sweep(mine, other, (traits[other] & blockingInside) !== 0)
        const { time } = narrow
        if (time > first || (time === first && !(isHit && this.#winsTie(other)))) continue
        first = time
        isHit = true
        this.#keep(mine, other)
      }
    }
    if (isHit && first >= 0 && this.#mayHaveSeam()) this.#fixSeamNormal()
    return isHit
  }

  /** Moves the character as far along the move as it can go. Gives true if something stopped it. */
  advance(blockingInside: number): boolean {
    const isBlocked = this.cast(blockingInside)
    if (!isBlocked) this.time = 1
    this.x += this.moveX * this.time
    this.y += this.moveY * this.time
    return isBlocked
  }

  /** Finds where a shape that moved in this tick ran into the character, by casting the character the opposite way. */
  castAgainstMoved(other: number, moveX: number, moveY: number): boolean {
    const { narrow } = this
    const { traits, geometries } = this.shapes
    narrow.moveX = -moveX
    narrow.moveY = -moveY
    narrow.tolerance = this.tolerance
    let first = 1
    for (let k = 0; k < this.ownCount; k++) {
      if (!this.pairWith(k, other)) continue
      narrow.x += moveX
      narrow.y += moveY
      if (traits[other] & ONE_WAY && moveY < 0) {
        narrow.measureGeometries(geometries[this.own[k]]!, geometries[other]!)
        if (narrow.gap < -2 * this.tolerance) this.oneWays.noteInside(other, true)
      }
      this.#sweep(this.own[k], other, false)
      const { time } = narrow
      if (time >= first) continue
      first = time
      this.#keep(this.own[k], other)
    }
    return first < 1
  }

  /** Finds the deepest overlap. Static colliders take priority over platforms, and platforms over characters. */
  findOverlap(): boolean {
    this.moveX = this.moveY = 0
    this.findNear()
    const { near } = this
    const boxes = this.shapes.tightBoxes
    const inset = this.tolerance / 8
    let rank = SOLID
    for (let k = 0; k < this.ownCount; k++) {
      const from = this.own[k] * 4
      const minX = boxes[from] + (this.x + inset)
      const minY = boxes[from + 1] + (this.y + inset)
      const maxX = boxes[from + 2] + (this.x - inset)
      const maxY = boxes[from + 3] + (this.y - inset)
      for (let i = 0; i < near.count; i++) {
        const at = near.found[i] * 4
        const overlaps =
          +(minX < boxes[at + 2]) & +(maxX > boxes[at]) & +(minY < boxes[at + 3]) & +(maxY > boxes[at + 1])
        if (overlaps) rank = this.#keepIfDeepest(k, near.found[i], rank)
      }
    }
    return rank !== SOLID
  }

  /** Whether the overlap that was found is with the character's floor, or with a tile that is level with that. */
  isInFloor(): boolean {
    const { tightBoxes } = this.shapes
    if (this.floor < 0 || !(this.normalY > 0.5)) return false
    return Math.abs(tightBoxes[this.other * 4 + 3] - tightBoxes[this.floor * 4 + 3]) < this.tolerance
  }

  /**
   * Keeps an overlap if it beats the one kept so far, and gives the rank of whichever is kept. A rank is the trait of a
   * body (`STATIC`, `KINEMATIC`, `CHARACTER` or `RIGID`), and the lowest wins.
   */
  #keepIfDeepest(own: number, other: number, keptRank: number): number {
    if (!this.pairWith(own, other)) return keptRank
    const { narrow, tolerance } = this
    const { traits, geometries } = this.shapes
    narrow.moveX = narrow.moveY = 0
    narrow.measureGeometries(geometries[this.own[own]]!, geometries[other]!)
    const depth = -narrow.gap
    if (depth <= tolerance / 4) return keptRank
    // A one-way platform pushes a character out only by a rounding error, and only upwards.
    if (traits[other] & ONE_WAY && (depth > tolerance * 2 || narrow.normalY < ONE_WAY_NORMAL)) {
      this.oneWays.noteInside(other, false)
      return keptRank
    }
    // Rapier moves a rigid body out of the way, unless the character stands on it.
    if (traits[other] & RIGID && narrow.normalY < this.leastFloorY) return keptRank
    if (this.isInRoof(other)) {
      this.isCramped = true
      return keptRank
    }
    const rank = traits[other] & SOLID
    if (rank > keptRank) return keptRank
    if (rank === keptRank && (depth < this.depth || (depth === this.depth && !this.#winsTie(other)))) return keptRank
    this.depth = depth
    this.#keep(this.own[own], other)
    return rank
  }

  /**
   * Whether the hit may be on a seam between tiles. It cannot be for a circle, which has no corner to catch, or for two
   * upright boxes, which overlap the next tile before they leave the last.
   */
  #mayHaveSeam(): boolean {
    if (this.#myPart.radius + this.#otherPart.radius > 0) return false
    const { traits } = this.shapes
    return ((traits[this.mine] | traits[this.other]) & SHAPE_TYPE) !== TYPE_BOX
  }

  /**
   * A corner that lands exactly on the seam of two tiles may hit the side of one, although the other tile covers that
   * side. This replaces the normal with that of the adjoining face, which is the real surface.
   */
  #fixSeamNormal(): void {
    const { moveX, moveY, narrow } = this
    const own = this.own.indexOf(this.mine)
    const x = moveX * this.time
    const y = moveY * this.time
    for (let side = -1; side <= 1; side += 2) {
      const alongX = -this.normalY * side * SEAM_REACH * this.tolerance
      const alongY = this.normalX * side * SEAM_REACH * this.tolerance
      this.pairWith(own, this.other)
      narrow.x += x + alongX
      narrow.y += y + alongY
      narrow.measure(this.#myPart, this.#otherPart)
      const { normalX, normalY } = narrow
      const faceEnds = normalX * this.normalX + normalY * this.normalY < 1 - 1e-9
      if (!faceEnds || normalX * moveX + normalY * moveY >= 0) continue
      if (!this.isInside(own, this.#myPart, x - alongX, y - alongY, SOLID, -2 * this.tolerance)) continue
      this.normalX = normalX
      this.normalY = normalY
      return
    }
  }

  /** Leaves the time and normal of the first touch of two shapes in `narrow`. The time is Infinity if there is none. */
  #sweep(mine: number, other: number, isStrict: boolean): void {
    const { narrow } = this
    const { geometries, traits } = this.shapes
    const ours = geometries[mine]!.parts
    const theirs = geometries[other]!.parts
    let first = Infinity
    let normalX = 0
    let normalY = 0
    for (let i = 0; i < ours.length; i++) {
      for (let j = 0; j < theirs.length; j++) {
        if (!narrow.sweep(ours[i], theirs[j]) || narrow.time >= first) continue
        if (traits[other] & ONE_WAY && !this.oneWays.catches(ours[i], other, theirs[j], narrow)) continue
        // The shortest way out of a low roof may lead up through it.
        if (narrow.time < 0 && this.isInRoof(other)) narrow.normalY = -Math.abs(narrow.normalY)
        const closing = -(narrow.normalX * narrow.moveX + narrow.normalY * narrow.moveY)
        if (narrow.time < 0 && (!isStrict || closing <= this.tolerance * 1e-3)) continue
        first = narrow.time
        this.#myTriedPart = ours[i]
        this.#otherTriedPart = theirs[j]
        normalX = narrow.normalX
        normalY = narrow.normalY
      }
    }
    narrow.time = first
    narrow.normalX = normalX
    narrow.normalY = normalY
  }

  /** The order of `near` depends on history, so a tie goes to the older entity. */
  #winsTie(other: number): boolean {
    const { owners } = this.shapes
    return owners[other] < owners[this.other]
  }

  #keep(mine: number, other: number): void {
    const { narrow } = this
    this.mine = mine
    this.other = other
    this.#myPart = this.#myTriedPart
    this.#otherPart = this.#otherTriedPart
    this.normalX = narrow.normalX
    this.normalY = narrow.normalY
    narrow.backOff()
    this.time = Math.min(1, narrow.touchTime)
  }
}
