import { dot, lengthOf, plus, scaled, unit, type Vec3 } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Body } from '../shared/space.js'
import { DOWN, horizontal, slideAlong, UP, ZERO } from '../shared/vectors.js'
import { shifted, sweptBounds, type ContactPoint, type NarrowPhase3D } from './narrow-phase-3d.js'
import type { Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'

/**
 * The gap that a character keeps from other shapes, in units. Without it, Rapier's 32-bit numbers would catch on seams.
 */
export const SKIN = 0.01

/** The most surfaces that one move slides along. */
export const MAX_SLIDES = 6

/** How far beyond its move a cast looks, so that it stops a skin short of a surface that it meets at a slant. */
const LOOK_AHEAD = SKIN * 6

/** One of a character's shapes, and a shape that may block it. */
interface ShapePair {
  readonly mine: Shape3D
  readonly other: Shape3D
}

/** A hit of one of a character's shapes on another shape. */
export interface Hit extends ContactPoint, ShapePair {}

/** Tests a character, with all its colliders, against what blocks it. */
export class CharacterProbe3D {
  own: Shape3D[] = []
  /** How far the character has moved from where its colliders are. */
  offset: Vec3 = ZERO
  /** The pairs of shapes that can touch while `offset` is within `#reach` of `#centre`. */
  #pairs: ShapePair[] = []
  #centre: Vec3 = ZERO
  #reach = -1

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes3D,
    private readonly narrow: NarrowPhase3D,
  ) {}

  /** Starts on a body. Gives false if it has no 3D collider. */
  begin(body: Body): boolean {
    this.own = []
    for (const { index } of body.colliders) {
      const shape = this.shapes.at[index]
      if (shape) this.own.push(shape)
    }
    this.offset = ZERO
    this.#reach = -1
    return this.own.length > 0
  }

  /** The height of the character's lowest point. */
  get feet(): number {
    return Math.min(...this.own.map(({ bounds }) => bounds.middle.y - bounds.half.y)) + this.offset.y
  }

  /** The point of a shape that is under the middle of the character's feet, if it is about level with them. */
  pointBelow(floor: Shape3D): Vec3 | undefined {
    const reach = this.own[0].bounds.half.x
    return this.narrow.ray(this.#onAxis(reach), DOWN, reach * 2, floor)?.point
  }

  /** Whether a shape is over the character's feet, with room and a floor under it. */
  isUnder(roof: Shape3D): boolean {
    const { half } = this.own[0].bounds
    const underside = this.narrow.ray(this.#onAxis(SKIN), UP, half.y * 2, roof)
    if (!underside || underside.distance === 0) return false
    const { distance } = underside
    const from = this.#onAxis(distance)
    return this.#pairsWithin(half.x).some(({ other }) => this.narrow.ray(from, DOWN, distance + half.x / 2, other))
  }

  /** How far the feet are below the top of a shape, looking down from `height` above them. */
  depthIn(floor: Shape3D, height: number): number {
    const top = this.narrow.ray(this.#onAxis(height), DOWN, height, floor)
    return top && top.distance > 0 ? height - top.distance : 0
  }

  isBlockedBy({ collider: mine }: Shape3D, { collider: other }: Shape3D): boolean {
    const { colliders, characters } = this.physics
    if (other.body.kind === 'area' || other.body.entity === mine.body.entity) return false
    if (this.physics.joints?.separates(mine.body.entity, other.body.entity)) return false
    return colliders.layers.covers(characters.blockingMaskId(mine), other.layerId)
  }

  /**
   * The first hit on a move along a unit direction. Its `distance` is how far the character can go and keep its skin.
   */
  cast(direction: Vec3, distance: number, accepts?: (hit: Hit) => boolean): Hit | undefined {
    let first: Hit | undefined
    for (const { mine, other } of this.#pairsWithin(distance + LOOK_AHEAD)) {
      const touch = this.narrow.cast(shifted(mine, this.offset), direction, distance + LOOK_AHEAD, other)
      if (!touch) continue
      const free = Math.max(0, touch.distance + SKIN / dot(touch.normal, direction))
      if (!(free < (first?.distance ?? distance))) continue
      const hit = { distance: free, point: touch.point, normal: touch.normal, mine, other }
      if (accepts?.(hit) ?? true) first = hit
    }
    return first
  }

  /** Slides the character by a move that another body forces on it. Its velocity does not change. */
  slideWith(move: Vec3, by: Shape3D | undefined): void {
    const isOther = ({ other }: Hit): boolean => other.collider.body !== by?.collider.body
    for (let slide = 0; slide < MAX_SLIDES && lengthOf(move) > 1e-9; slide++) {
      const length = lengthOf(move)
      const direction = unit(move)
      const hit = this.cast(direction, length, isOther)
      this.offset = plus(this.offset, direction, hit?.distance ?? length)
      if (!hit) return
      move = slideAlong(scaled(direction, length - hit.distance), hit.normal)
    }
  }

  /** Calls `visit` for each shape that is nearer than `gap`. `visit` may move the character. */
  forEachContact(gap: number, visit: (hit: Hit) => void): void {
    for (const { mine, other } of this.#pairsWithin(gap)) {
      const touch = this.narrow.contact(shifted(mine, this.offset), other, gap)
      if (touch) visit({ distance: touch.distance, point: touch.point, normal: touch.normal, mine, other })
    }
  }

  /**
   * The normal of the face just behind a hit. On an edge it differs from the hit's normal, which a round shape tilts.
   */
  faceBehind({ point, normal, other }: Hit): Vec3 | undefined {
    const above = plus(plus(point, unit(horizontal(normal)), -SKIN), UP, SKIN * 3)
    const face = this.narrow.ray(above, DOWN, SKIN * 6, other)
    return face && face.distance > 0 ? face.normal : undefined
  }

  /** The point at a height above the middle of the feet. */
  #onAxis(height: number): Vec3 {
    return { ...plus(this.own[0].bounds.middle, this.offset), y: this.feet + height }
  }

  #pairsWithin(distance: number): readonly ShapePair[] {
    if (lengthOf(plus(this.offset, this.#centre, -1)) + distance <= this.#reach) return this.#pairs
    // The margin is large enough that an ordinary tick needs only one search.
    const reach = distance + 0.75
    this.#reach = reach
    this.#centre = this.offset
    this.#pairs = []
    for (const mine of this.own) {
      const bounds = sweptBounds({ middle: plus(mine.bounds.middle, this.offset), half: mine.bounds.half }, ZERO, reach)
      for (const other of this.shapes.near(bounds, (shape) => this.isBlockedBy(mine, shape)))
        this.#pairs.push({ mine, other })
    }
    return this.#pairs
  }
}
