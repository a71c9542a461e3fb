import { grown, IndexSet } from '../../ecs/index-set.js'
import { MATRIX_SIZE } from '../../scene/matrix.js'
import type { WorldInternals } from '../../world/world.js'
import { Area } from '../bodies.js'
import { layerBit, type Layers } from '../layers.js'
import type { SavedTrail } from '../saved-physics.js'
import { BadShape, type PlacedCollider } from '../space.js'
import { Figure } from './figure.js'
import { toleranceAt } from './meeting.js'
import { Quadtree } from './quadtree.js'
import { SharedFigures } from './shared-figures.js'

/** Beyond this, neighbouring numbers are too far apart for any shape. */
const MAX_COORDINATE = 1e15

/** A loose box leaves room for this many ticks of steady motion, and for this share of the shape's size all round. */
const TICKS_AHEAD = 18
const SLACK = 0.03

/** Bits of `traits`, above the figure's form. */
export const FORM = 3
export const STATIC = 4
export const AREA = 8
export const KINEMATIC = 16
export const CHARACTER = 32
export const SWEPT = 64
/** What is looked for along its whole way since the last tick. */
export const LEAVES_A_TRAIL = KINEMATIC | CHARACTER | SWEPT

/** The flags of a `SavedTrail`. The last says that the trait `SWEPT` is not yet what its `Area` says. */
const HAS_MOVED = 1
const IS_RENEWED = 2
const IS_NEWCOMER = 4
const SWEPT_LAGS = 8

const TRAIT_OF_KIND = { static: STATIC, area: AREA, kinematic: KINEMATIC, character: CHARACTER, rigid: 0 }

/** What a 2D collider has besides its numbers. */
export interface Shape {
  readonly collider: PlacedCollider
  figure: Figure
  /** The figure's axes at the last tick, for a kinematic body. */
  readonly lastAxes: number[]
}

/**
 * Where each 2D collider is. The arrays are by entity index, and are replaced as the world grows. The trees hold loose
 * boxes, so most moves touch neither them nor the list of pairs.
 */
export class Shapes {
  readonly at: (Shape | undefined)[] = []
  traits: Uint8Array = new Uint8Array(0)
  /** x and y, then x and y at the last tick. */
  positions: Float64Array = new Float64Array(0)
  /** Min x, min y, max x, max y. */
  tightBoxes: Float64Array = new Float64Array(0)
  /** The loose boxes, as the trees read them. */
  boxes: Float64Array = new Float64Array(0)
  /** The bit of its layer, then the bits of its mask. */
  filters: Int32Array = new Int32Array(0)
  /** The entity index of its body. */
  #bodies: Int32Array = new Int32Array(0)
  /** The boxes relative to the positions. */
  #extents: Float64Array = new Float64Array(0)
  readonly staticTree = new Quadtree(this)
  readonly movingTree = new Quadtree(this)
  // Since the last tick:
  readonly moved: IndexSet
  readonly loosened: IndexSet
  /** Added, replaced or removed. */
  readonly renewed: IndexSet
  /** Gets the static shapes that come, move or go, for a reader that clears it. */
  changedStatics: IndexSet | undefined = undefined
  /** The world axis that is 2D's y. */
  readonly upAxis: 1 | 2
  readonly #worldX: Float64Array
  readonly #worldY: Float64Array
  readonly #isSwept: ArrayLike<unknown>
  readonly #figures: SharedFigures
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  /** Those that came since trails last started. They leave none, whether or not a query saw them on their way. */
  readonly #newcomers: IndexSet
  /** Within a step every move is a real one, also of a character that was teleported before it. */
  #isStepping = false
  /** The entity that each position at the last tick belongs to. */
  #owners: Float64Array = new Float64Array(0)

  constructor(
    private readonly world: WorldInternals,
    private readonly layers: Layers,
  ) {
    this.moved = new IndexSet(world.capacity)
    this.loosened = new IndexSet(world.capacity)
    this.renewed = new IndexSet(world.capacity)
    this.#newcomers = new IndexSet(world.capacity)
    this.upAxis = world.givenOptions.collisionPlane === 'xz' ? 2 : 1
    this.#figures = new SharedFigures(this.upAxis)
    const position = world.registry.base.table.numbers('position')
    this.#worldX = position[0]
    this.#worldY = position[this.upAxis]
    this.#isSwept = world.registry.store(Area).table.column('swept')
  }

  add(collider: PlacedCollider): void {
    const { index, entity, body, values } = collider
    if (body.kind === 'rigid') throw new BadShape('is 2D, but a RigidBody is 3D. Use box, sphere or capsule.')
    const shape = { collider, figure: this.#figures.get(values, this.#matrixOf(index)), lastAxes: [1, 0, 0, 1] }
    this.#makeRoom(index + 1)
    this.traits[index] = TRAIT_OF_KIND[body.kind]
    this.#bodies[index] = body.index
    this.filters[index * 2] = layerBit(collider.layer)
    this.filters[index * 2 + 1] = this.layers.bitsOf(collider.mask)
    this.#readPose(shape)
    const cameFrom = Math.abs(this.positions[index * 4 + 2]) + Math.abs(this.positions[index * 4 + 3])
    if (this.#owners[index] !== entity || !(cameFrom < MAX_COORDINATE)) this.#newcomers.add(index)
    if (this.#hasJumped(index)) this.#forgetTrail(shape)
    else shape.lastAxes.splice(0, 4, ...shape.figure.axes)
    this.#fit(index, true)
    this.#owners[index] = entity
    this.at[index] = shape
    this.renewed.add(index)
  }

  move(index: number, onlyPosition: boolean): void {
    const { world, positions } = this
    if (onlyPosition && world.hierarchy.parent(index) < 0) {
      positions[index * 4] = this.#worldX[index]
      positions[index * 4 + 1] = this.#worldY[index]
    } else {
      this.#readPose(this.at[index]!)
    }
    const mayHaveJumped = !this.#isStepping && world.teleported.size + this.#newcomers.size > 0
    if (mayHaveJumped && this.#hasJumped(index)) this.#forgetTrail(this.at[index]!)
    this.#fit(index, false)
  }

  /**
   * The commonest move: a top-level shape, which leaves no trail, changed only its position and stays in its loose box.
   * It reads flat arrays alone. Gives false where `move` is needed.
   */
  shift(index: number): boolean {
    if (index >= this.at.length || this.at[index] === undefined || this.traits[index] & LEAVES_A_TRAIL) return false
    if (this.world.teleported.size + this.#newcomers.size > 0 && this.#hasJumped(index)) return false
    this.positions[index * 4] = this.#worldX[index]
    this.positions[index * 4 + 1] = this.#worldY[index]
    return this.#fitTightBox(index)
  }

  remove(index: number): void {
    this.#treeOf(index).remove(index)
    if (this.traits[index] & STATIC) this.changedStatics?.add(index)
    this.at[index] = undefined
    this.renewed.add(index)
  }

  /** From now on, the shapes that are new leave a trail too. */
  startTrails(): void {
    this.#newcomers.clear()
  }

  /** Lasts until `endTick`. */
  beginStep(): void {
    this.startTrails()
    this.#isStepping = true
  }

  /** Reads `swept` anew for the areas that moved, so that it needs no hook. */
  noteSweptAreas(): void {
    const { traits } = this
    for (let i = 0, { items, size } = this.moved; i < size; i++) {
      const index = items[i]
      if (!this.#sweptLags(index)) continue
      traits[index] ^= SWEPT
      this.#fit(index, false)
    }
  }

  /** Makes the present poses those of the last tick. */
  endTick(): void {
    const { positions, traits, moved, renewed } = this
    for (let i = 0, { items, size } = moved; i < size; i++) {
      const index = items[i]
      positions[index * 4 + 2] = positions[index * 4]
      positions[index * 4 + 3] = positions[index * 4 + 1]
      if (traits[index] & KINEMATIC && this.at[index]) this.#forgetTrail(this.at[index])
    }
    for (let i = 0; i < renewed.size; i++) if (!this.at[renewed.items[i]]) this.#owners[renewed.items[i]] = 0
    moved.clear()
    renewed.clear()
    this.loosened.clear()
    this.#isStepping = false
  }

  /** Whether a shape is where the world has it. */
  isInPlace(index: number): boolean {
    const m = this.#matrixOf(index)
    const { positions, upAxis } = this
    const isThere = positions[index * 4] === m[9] && positions[index * 4 + 1] === m[9 + upAxis]
    return isThere && this.at[index]!.figure.hasAxes(m, upAxis)
  }

  /** What has happened to shapes since the last step, which the components do not tell. */
  saveTrails(): SavedTrail[] {
    const trails: SavedTrail[] = []
    for (let index = 0; index < this.at.length; index++) {
      const entity = this.#owners[index]
      const flags =
        (this.moved.has(index) ? HAS_MOVED : 0) |
        (this.renewed.has(index) ? IS_RENEWED : 0) |
        (this.#newcomers.has(index) ? IS_NEWCOMER : 0) |
        (this.#sweptLags(index) ? SWEPT_LAGS : 0)
      if (flags === 0 || entity <= 0 || entity !== this.world.entities.at[index]) continue
      const axes = (this.traits[index] & KINEMATIC && this.at[index]?.lastAxes) || []
      trails.push([entity, flags, [this.positions[index * 4 + 2], this.positions[index * 4 + 3], ...axes]])
    }
    return trails
  }

  /** Makes every shape one that has long been where it is. Its pairs must be listed before `endTick`. */
  forgetTrails(): void {
    this.#newcomers.clear()
    for (let index = 0; index < this.at.length; index++) {
      if (this.#sweptLags(index)) this.traits[index] ^= SWEPT
      if (!this.at[index] || !this.moved.has(index)) continue
      this.#forgetTrail(this.at[index]!)
      if (this.loosened.has(index)) this.#loosen(index)
    }
  }

  restoreTrails(trails: readonly SavedTrail[]): void {
    for (const [entity, flags, [x, y, ...axes]] of trails) {
      const index = this.world.entities.indexOf(entity)
      if (index < 0) continue
      this.#makeRoom(index + 1)
      const shape = this.at[index]
      this.#owners[index] = entity
      this.positions[index * 4 + 2] = x
      this.positions[index * 4 + 3] = y
      if (flags & IS_RENEWED || !shape) this.renewed.add(index)
      if (flags & IS_NEWCOMER) this.#newcomers.add(index)
      if (!shape) continue
      shape.lastAxes.splice(0, axes.length, ...axes)
      if (flags & SWEPT_LAGS) this.traits[index] ^= SWEPT
      if (flags & (HAS_MOVED | IS_RENEWED)) this.#fit(index, true)
    }
  }

  #sweptLags(index: number): boolean {
    const traits = this.traits[index]
    if (!(traits & AREA) || Boolean(this.#isSwept[this.#bodies[index]]) === Boolean(traits & SWEPT)) return false
    return this.at[index] !== undefined
  }

  #matrixOf(index: number): Float64Array {
    const m = this.world.poses.worldMatrix(index, this.#matrix)
    const up = this.upAxis
    if (!Number.isFinite(m[0] + m[up] + m[up * 3] + m[up * 4])) {
      throw new BadShape('has a rotation or scale that is no number. Look for a division by zero.')
    }
    return m
  }

  #readPose(shape: Shape): void {
    const { index, values } = shape.collider
    const m = this.#matrixOf(index)
    const up = this.upAxis
    if (!shape.figure.hasAxes(m, up)) {
      if (shape.figure.isShared) shape.figure = new Figure(values, values.offset)
      shape.figure.setAxes(m, up)
    }
    const { figure } = shape
    this.positions[index * 4] = m[9]
    this.positions[index * 4 + 1] = m[9 + up]
    for (let k = 0; k < 4; k++) this.#extents[index * 4 + k] = figure.box[k]
    this.traits[index] = (this.traits[index] & ~FORM) | figure.form
  }

  #forgetTrail({ collider: { index }, figure, lastAxes }: Shape): void {
    this.positions[index * 4 + 2] = this.positions[index * 4]
    this.positions[index * 4 + 3] = this.positions[index * 4 + 1]
    for (let k = 0; k < 4; k++) lastAxes[k] = figure.axes[k]
  }

  #hasJumped(index: number): boolean {
    const { hierarchy, teleported } = this.world
    if (this.#newcomers.has(index)) return true
    while (index >= 0 && !teleported.has(index)) index = hierarchy.parent(index)
    return index >= 0
  }

  /** Works out the tight box, and a new loose one if it has left the old. */
  #fit(index: number, isNew: boolean): void {
    const isInside = this.#fitTightBox(index)
    if (isNew || !isInside || (this.traits[index] & LEAVES_A_TRAIL && !this.#holdsTrail(index))) this.#loosen(index)
  }

  /** Says whether it is still within the loose box. Runs for every move. */
  #fitTightBox(index: number): boolean {
    const { positions, tightBoxes, boxes } = this
    const extents = this.#extents
    const at = index * 4
    const x = positions[at]
    const y = positions[at + 1]
    const minX = (tightBoxes[at] = x + extents[at])
    const minY = (tightBoxes[at + 1] = y + extents[at + 1])
    const maxX = (tightBoxes[at + 2] = x + extents[at + 2])
    const maxY = (tightBoxes[at + 3] = y + extents[at + 3])
    this.moved.add(index)
    if (this.traits[index] & STATIC) this.changedStatics?.add(index)
    // A NaN fails these too.
    return minX >= boxes[at] && minY >= boxes[at + 1] && maxX <= boxes[at + 2] && maxY <= boxes[at + 3]
  }

  /** Whether the loose box holds where the shape came from, and what it merely touches. */
  #holdsTrail(index: number): boolean {
    const { positions, tightBoxes, boxes } = this
    const at = index * 4
    const touch = toleranceAt(positions[at], positions[at + 1]) * 4
    for (let k = at; k < at + 2; k++) {
      const back = positions[k + 2] - positions[k]
      if (tightBoxes[k] + Math.min(0, back) - touch < boxes[k]) return false
      if (tightBoxes[k + 2] + Math.max(0, back) + touch > boxes[k + 2]) return false
    }
    return true
  }

  #loosen(index: number): void {
    const { positions, tightBoxes, boxes } = this
    const at = index * 4
    const traits = this.traits[index]
    for (let k = at; k < at + 4; k++) {
      if (Math.abs(tightBoxes[k]) < MAX_COORDINATE) continue
      const where = `(${positions[at]}, ${positions[at + 1]})`
      throw new BadShape(
        `is at ${where}. Keep it within ±${MAX_COORDINATE.toExponential()}, and look for a division by zero.`,
      )
    }
    const size = Math.min(tightBoxes[at + 2] - tightBoxes[at], tightBoxes[at + 3] - tightBoxes[at + 1])
    const slack = (traits & STATIC ? 0 : size * SLACK) + toleranceAt(positions[at], positions[at + 1]) * 8
    for (let k = at; k < at + 2; k++) {
      const step = positions[k] - positions[k + 2]
      // A jump says nothing of where the shape goes next.
      const ahead = Math.abs(step) > size * 4 ? 0 : Math.max(-size * 4, Math.min(size * 4, step * TICKS_AHEAD))
      const behind = traits & LEAVES_A_TRAIL ? -step : 0
      boxes[k] = tightBoxes[k] + Math.min(0, ahead, behind) - slack
      boxes[k + 2] = tightBoxes[k + 2] + Math.max(0, ahead, behind) + slack
    }
    this.#treeOf(index).put(index)
    this.loosened.add(index)
  }

  #treeOf(index: number): Quadtree {
    return this.traits[index] & STATIC ? this.staticTree : this.movingTree
  }

  #makeRoom(count: number): void {
    while (this.at.length < count) this.at.push(undefined)
    this.traits = grown(this.traits, count)
    this.filters = grown(this.filters, count * 2)
    this.#bodies = grown(this.#bodies, count)
    this.#owners = grown(this.#owners, count)
    this.positions = grown(this.positions, count * 4)
    this.tightBoxes = grown(this.tightBoxes, count * 4)
    this.boxes = grown(this.boxes, count * 4)
    this.#extents = grown(this.#extents, count * 4)
  }
}
