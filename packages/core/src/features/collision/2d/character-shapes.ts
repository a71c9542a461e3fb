import type { ConvexPart } from '../shared/collider-info.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Body } from '../shared/space.js'
import { POINT } from './geometry-2d.js'
import { NarrowPhase2D, toleranceAt } from './narrow-phase-2d.js'
import { NeighbourLists } from './neighbour-lists.js'
import { OneWayFilter } from './one-way-filter.js'
import type { Shapes } from './shapes.js'
import { CHARACTER, ONE_WAY, STATIC } from './traits.js'

/** How far along a face to look, in tolerances, to tell whether it is hidden in a seam. */
export const SEAM_REACH = 64

/**
 * The shapes of the character that is being moved, shifted by `x` and `y` from where the space has them, and the shapes
 * near it. Shapes and bodies are entity indices. Inputs are fields, so that no number is boxed in a call.
 */
export class CharacterShapes {
  x = 0
  y = 0
  /** The move that is being tried. */
  moveX = 0
  moveY = 0
  tolerance = 0
  body = 0
  /** The character's shapes, up to `ownCount`. */
  readonly own: number[] = []
  ownCount = 0
  /** A body that blocks nothing for now, or -1. */
  ignored = -1
  passesCharacters = false
  /** The shape that the character stood on at the last tick, or -1. */
  floor = -1
  /** Whether it stands with its head in a roof. */
  isCramped = false
  readonly oneWays: OneWayFilter
  /** The shapes that may block the character, after `findNear`. */
  readonly near: NeighbourLists
  readonly narrow = new NarrowPhase2D()

  /** For each of `own`, the id of the mask that stops it. */
  readonly #masks: number[] = []
  /** The box round the character's shapes, before the shift. */
  readonly #box = new Float64Array(4)
  /** The box that `near` was searched for. */
  readonly #searched = new Float64Array(4)

  constructor(
    readonly shapes: Shapes,
    private readonly physics: PhysicsContext,
  ) {
    this.oneWays = new OneWayFilter(shapes)
    this.near = new NeighbourLists(shapes)
  }

  /** The smaller of the character's width and height. */
  get size(): number {
    return Math.min(this.#box[2] - this.#box[0], this.#box[3] - this.#box[1])
  }

  /** Starts on a body. Gives false unless it is a character with a 2D collider. */
  begin(body: number): boolean {
    const { world, colliders, characters } = this.physics
    this.x = this.y = this.ownCount = 0
    this.body = body
    this.ignored = this.floor = -1
    this.passesCharacters = this.isCramped = false
    this.oneWays.reset(characters.columns.dropThrough[body] !== 0)
    if (world.hierarchy.firstChild(body) < 0) this.#addShape(body)
    else this.#addShapesOf(colliders.bodyAt(body))
    this.tolerance = toleranceAt(this.#box[0], this.#box[1])
    this.forgetNear()
    return this.ownCount > 0
  }

  setMove(moveX: number, moveY: number): this {
    this.moveX = moveX
    this.moveY = moveY
    return this
  }

  /** Makes the next test search again, so that it need not go through every shape that a long cast found. */
  forgetNear(): void {
    this.#searched[0] = Infinity
  }

  /** Makes sure that `near` has every shape that the move could reach, in either direction along each axis. */
  findNear(): void {
    const reachX = Math.abs(this.moveX)
    const reachY = Math.abs(this.moveY)
    const box = this.#box
    const searched = this.#searched
    const minX = box[0] + this.x - reachX
    const minY = box[1] + this.y - reachY
    const maxX = box[2] + this.x + reachX
    const maxY = box[3] + this.y + reachY
    // The search covers twice this margin, so that a rounding error never causes a second search.
    const spare = this.tolerance * SEAM_REACH * 2
    if (minX - spare >= searched[0] && minY - spare >= searched[1]) {
      if (maxX + spare <= searched[2] && maxY + spare <= searched[3]) return
    }
    searched[0] = minX - spare * 2
    searched[1] = minY - spare * 2
    searched[2] = maxX + spare * 2
    searched[3] = maxY + spare * 2
    this.near.search(this.own[0], searched, box)
  }

  /**
   * Sets the relative position in `narrow` for the character's shape `this.own[own]` against the shape `other`. Gives
   * false if `other` cannot block it.
   */
  pairWith(own: number, other: number): boolean {
    const { positions, traits, bodies, layerIds } = this.shapes
    const passed = (this.oneWays.passesAll ? ONE_WAY : 0) | (this.passesCharacters ? CHARACTER : 0)
    if (traits[other] & passed || bodies[other] === this.ignored) return false
    if (!this.physics.colliders.layers.covers(this.#masks[own], layerIds[other * 2])) return false
    const from = this.own[own] * 4
    this.narrow.x = positions[from] - positions[other * 4] + this.x
    this.narrow.y = positions[from + 1] - positions[other * 4 + 1] + this.y
    return true
  }

  /**
   * Whether the overlap in `narrow` is with a roof over the character's floor. There is no room between the two, as when
   * it stands up from a crouch, so the floor wins and the head stays in the roof.
   */
  isInRoof(other: number): boolean {
    const { tightBoxes, traits } = this.shapes
    if (this.floor < 0 || (traits[other] & (STATIC | ONE_WAY)) !== STATIC || Math.abs(this.narrow.normalY) < 0.99)
      return false
    const middle = (this.#box[1] + this.#box[3]) / 2 + this.y
    return (
      other !== this.floor &&
      tightBoxes[other * 4 + 1] > Math.min(middle, tightBoxes[this.floor * 4 + 3] + this.tolerance)
    )
  }

  /** Whether the centre of one of the character's parts is inside a static collider that blocks it. */
  isBuried(): boolean {
    for (let k = 0; k < this.ownCount; k++) {
      for (const { vertices } of this.shapes.geometries[this.own[k]]!.parts) {
        let x = 0
        let y = 0
        for (let v = 0; v < vertices.length; v += 2) {
          x += (vertices[v] * 2) / vertices.length
          y += (vertices[v + 1] * 2) / vertices.length
        }
        if (this.isInside(k, POINT, x, y, STATIC, this.tolerance)) return true
      }
    }
    return false
  }

  /**
   * Whether a part, placed at an offset from the shape `this.own[own]`, is nearer than `gap` to a shape that has one of
   * `traits`. One-way shapes do not count.
   */
  isInside(own: number, part: ConvexPart, x: number, y: number, traits: number, gap: number): boolean {
    const { narrow, near, shapes } = this
    for (let i = 0; i < near.count; i++) {
      const other = near.found[i]
      if (!(shapes.traits[other] & traits) || shapes.traits[other] & ONE_WAY || !this.pairWith(own, other)) continue
      narrow.x += x
      narrow.y += y
      for (const theirs of shapes.geometries[other]!.parts) {
        narrow.measure(part, theirs)
        if (narrow.gap < gap) return true
      }
    }
    return false
  }

  #addShapesOf(body: Body | undefined): void {
    for (let i = 0; body && i < body.colliders.length; i++) this.#addShape(body.colliders[i].index)
  }

  #addShape(index: number): void {
    const { shapes } = this
    if (!shapes.has(index) || !(shapes.traits[index] & CHARACTER) || shapes.bodies[index] !== this.body) return
    const { tightBoxes } = shapes
    const box = this.#box
    const isFirst = this.ownCount === 0
    for (let k = 0, from = index * 4; k < 2; k++) {
      if (isFirst || tightBoxes[from + k] < box[k]) box[k] = tightBoxes[from + k]
      if (isFirst || tightBoxes[from + k + 2] > box[k + 2]) box[k + 2] = tightBoxes[from + k + 2]
    }
    this.#masks[this.ownCount] = this.physics.characters.blockingMaskIdAt(this.body, shapes.layerIds[index * 2 + 1])
    this.own[this.ownCount++] = index
  }
}
