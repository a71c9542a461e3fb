import { IndexSet, MATRIX_SIZE, type World } from '../../../engine.js'
import { layerBit, type Layers } from '../shared/layers.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { BadShape, type PlacedCollider } from '../shared/space.js'
import { Figure } from './figure.js'
import { holdsTrail, MAX_COORDINATE, measureLooseBox } from './loose-boxes.js'
import { Quadtree } from './quadtree.js'
import { ShapeTable } from './shape-table.js'
import { SharedFigures } from './shared-figures.js'
import { LEAST_TRAVEL } from './shift-areas.js'
import { AREA, CHARACTER, FORM, KINEMATIC, LEAVES_A_TRAIL, ONE_WAY, SOLID, STATIC, SWEPT } from './traits.js'

const TRAIT_OF_KIND = { static: STATIC, area: AREA, kinematic: KINEMATIC, character: CHARACTER }

/** Keeps the table of 2D colliders, and its trees, up to date with where the world has them. */
export class Shapes extends ShapeTable {
  readonly staticTree: Quadtree = new Quadtree(this)
  readonly movingTree: Quadtree = new Quadtree(this)
  // Since the last tick:
  readonly moved: IndexSet
  readonly loosened: IndexSet
  /** Added, replaced or removed. */
  readonly renewed: IndexSet
  /** Those that came since trails last started. They leave none, whether or not a query saw them on their way. */
  readonly newcomers: IndexSet
  /** Gets the shapes that can block and have a new loose box, for a reader that clears it. */
  readonly loosenedSolids: IndexSet

  /** The world axis that is 2D's y. */
  readonly upAxis: 1 | 2
  /** The columns of the entities' positions, on the collision plane. */
  readonly worldX: Float64Array
  readonly worldY: Float64Array
  private readonly world: World
  private readonly layers: Layers
  /** See `Colliders.changedStatics`. */
  readonly #changedStatics: readonly IndexSet[]
  readonly #isSwept: ArrayLike<unknown>
  readonly #sharedFigures: SharedFigures
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  /** Within a step every move is a real one, also of a character that was teleported before it. */
  #isStepping = false

  constructor({ world, colliders, definitions }: PhysicsContext) {
    super()
    this.world = world
    this.layers = colliders.layers
    this.#changedStatics = colliders.changedStatics
    this.moved = new IndexSet(world.capacity)
    this.loosened = new IndexSet(world.capacity)
    this.renewed = new IndexSet(world.capacity)
    this.newcomers = new IndexSet(world.capacity)
    this.loosenedSolids = new IndexSet(world.capacity)
    this.upAxis = world.options.collisionPlane === 'xz' ? 2 : 1
    this.#sharedFigures = new SharedFigures(this.upAxis)
    this.worldX = world.poses.columns[0]
    this.worldY = world.poses.columns[this.upAxis]
    this.#isSwept = world.store(definitions.Area).columns.swept
  }

  add(collider: PlacedCollider): void {
    const { index, entity, body, values, layerId, maskId } = collider
    if (body.kind === 'rigid') throw new BadShape('is 2D, but a RigidBody is 3D. Use box, sphere or capsule.')
    const figure = this.#sharedFigures.get(values, this.#matrixOf(index))
    this.makeRoom(index + 1)
    this.figures[index] = figure
    this.traits[index] = TRAIT_OF_KIND[body.kind] | (values.oneWay ? ONE_WAY : 0)
    this.bodies[index] = body.index
    this.layerIds[index * 2] = layerId
    this.layerIds[index * 2 + 1] = maskId
    this.filters[index * 2] = layerBit(layerId)
    this.filters[index * 2 + 1] = this.layers.bitsOf(maskId)
    this.#readPose(collider)
    const cameFrom = Math.abs(this.positions[index * 4 + 2]) + Math.abs(this.positions[index * 4 + 3])
    if (this.owners[index] !== entity || !(cameFrom < MAX_COORDINATE)) this.newcomers.add(index)
    if (this.#hasJumped(index)) this.forgetTrail(index)
    else this.lastAxes.set(figure.axes, index * 4)
    this.refit(index)
    this.owners[index] = entity
    this.at[index] = collider
    this.renewed.add(index)
  }

  move(index: number, onlyPosition: boolean): void {
    const { positions } = this
    if (onlyPosition && this.world.hierarchy.parent(index) < 0) {
      positions[index * 4] = this.worldX[index]
      positions[index * 4 + 1] = this.worldY[index]
    } else {
      this.#readPose(this.at[index]!)
    }
    if (this.#mayHaveJumped() && this.#hasJumped(index)) this.forgetTrail(index)
    if (!this.#fit(index)) this.loosen(index)
  }

  /**
   * The commonest move: a top-level shape changed only its position, and stays in its loose box. It reads flat arrays
   * alone. Gives false where `move` is needed.
   */
  shift(index: number): boolean {
    if (!this.has(index) || (this.#mayHaveJumped() && this.#hasJumped(index))) return false
    const { positions } = this
    const x = this.worldX[index]
    const y = this.worldY[index]
    // A step hears of each character's move twice.
    if (this.moved.has(index) && positions[index * 4] === x && positions[index * 4 + 1] === y) return true
    positions[index * 4] = x
    positions[index * 4 + 1] = y
    return this.#fit(index)
  }

  remove(index: number): void {
    this.#treeOf(index).remove(index)
    if (this.traits[index] & STATIC) this.#noteStaticChange(index)
    this.at[index] = this.figures[index] = undefined
    this.renewed.add(index)
  }

  /** Works out both of a shape's boxes anew. */
  refit(index: number): void {
    this.#fit(index)
    this.loosen(index)
  }

  /** Gives a shape a new loose box, which also holds `room`: min x, min y, max x, max y. */
  loosen(index: number, room?: Float64Array): void {
    measureLooseBox(this, index)
    for (let k = 0, { boxes } = this; room && k < 2; k++) {
      boxes[index * 4 + k] = Math.min(boxes[index * 4 + k], room[k])
      boxes[index * 4 + k + 2] = Math.max(boxes[index * 4 + k + 2], room[k + 2])
    }
    this.#treeOf(index).put(index)
    this.loosened.add(index)
    if (this.traits[index] & SOLID) this.loosenedSolids.add(index)
    this.unsettle(index)
  }

  /** Has all pairs of a shape looked at in this tick. */
  unsettle(index: number): void {
    this.moved.add(index)
    this.travels[index] = Infinity
  }

  /** From now on, the shapes that are new leave a trail too. */
  startTrails(): void {
    this.newcomers.clear()
  }

  /** Lasts until `endTick`. */
  beginStep(): void {
    this.startTrails()
    this.#isStepping = true
  }

  /** Reads `swept` anew for the areas that moved, so that it needs no hook. */
  noteSweptAreas(): void {
    for (let i = 0, { items, size } = this.moved; i < size; i++) {
      if (!this.sweptLags(items[i])) continue
      this.traits[items[i]] ^= SWEPT
      this.loosen(items[i])
    }
  }

  /** Whether the trait `SWEPT` is not yet what its `Area` says. */
  sweptLags(index: number): boolean {
    const traits = this.traits[index]
    if (!(traits & AREA) || (this.#isSwept[this.bodies[index]] !== 0) === ((traits & SWEPT) !== 0)) return false
    return this.at[index] !== undefined
  }

  /** Makes the present poses those of the last tick. */
  endTick(): void {
    const { positions, traits, travels, moved, renewed } = this
    for (let i = 0, { items, size } = moved; i < size; i++) {
      const index = items[i]
      positions[index * 4 + 2] = positions[index * 4]
      positions[index * 4 + 3] = positions[index * 4 + 1]
      travels[index] = 0
      if (traits[index] & KINEMATIC && this.at[index]) this.forgetTrail(index)
    }
    for (let i = 0; i < renewed.size; i++) if (!this.at[renewed.items[i]]) this.owners[renewed.items[i]] = 0
    moved.clear()
    renewed.clear()
    this.loosened.clear()
    this.#isStepping = false
  }

  /** Makes a shape one that was as it is now at the last tick. */
  forgetTrail(index: number): void {
    const { axes } = this.figures[index]!
    this.positions[index * 4 + 2] = this.positions[index * 4]
    this.positions[index * 4 + 3] = this.positions[index * 4 + 1]
    for (let k = 0; k < 4; k++) this.lastAxes[index * 4 + k] = axes[k]
  }

  /** Whether a shape is where the world has it. */
  isInPlace(index: number): boolean {
    const m = this.#matrixOf(index)
    const { positions, upAxis } = this
    const isThere = positions[index * 4] === m[9] && positions[index * 4 + 1] === m[9 + upAxis]
    return isThere && this.figures[index]!.hasAxes(m, upAxis)
  }

  #matrixOf(index: number): Float64Array {
    const m = this.world.poses.worldMatrix(index, this.#matrix)
    const up = this.upAxis
    if (!Number.isFinite(m[0] + m[up] + m[up * 3] + m[up * 4])) {
      throw new BadShape('has a rotation or scale that is no number. Look for a division by zero.')
    }
    return m
  }

  #readPose({ index, values }: PlacedCollider): void {
    const m = this.#matrixOf(index)
    const up = this.upAxis
    let figure = this.figures[index]!
    if (!figure.hasAxes(m, up)) {
      if (figure.isShared) figure = this.figures[index] = new Figure(values, values.offset)
      figure.setAxes(m, up)
      this.unsettle(index)
    }
    this.positions[index * 4] = m[9]
    this.positions[index * 4 + 1] = m[9 + up]
    for (let k = 0; k < 4; k++) this.extents[index * 4 + k] = figure.box[k]
    this.traits[index] = (this.traits[index] & ~FORM) | figure.form
  }

  #mayHaveJumped(): boolean {
    return !this.#isStepping && this.world.teleported.size + this.newcomers.size > 0
  }

  #hasJumped(index: number): boolean {
    const { hierarchy, teleported } = this.world
    if (this.newcomers.has(index)) return true
    while (index >= 0 && !teleported.has(index)) index = hierarchy.parent(index)
    return index >= 0
  }

  /** Works out the tight box, and says whether the loose one will still do. Runs for every move. */
  #fit(index: number): boolean {
    const { positions, extents, tightBoxes, boxes } = this
    const traits = this.traits[index]
    const at = index * 4
    const minX = positions[at] + extents[at]
    const minY = positions[at + 1] + extents[at + 1]
    const maxX = positions[at] + extents[at + 2]
    const maxY = positions[at + 1] + extents[at + 3]
    const stepX = minX - tightBoxes[at]
    const stepY = minY - tightBoxes[at + 1]
    this.travels[index] += Math.sqrt(stepX * stepX + stepY * stepY) + LEAST_TRAVEL
    tightBoxes[at] = minX
    tightBoxes[at + 1] = minY
    tightBoxes[at + 2] = maxX
    tightBoxes[at + 3] = maxY
    this.moved.add(index)
    if (traits & STATIC) this.#noteStaticChange(index)
    // A NaN fails either test.
    if (traits & LEAVES_A_TRAIL) return holdsTrail(this, index)
    return minX >= boxes[at] && minY >= boxes[at + 1] && maxX <= boxes[at + 2] && maxY <= boxes[at + 3]
  }

  #noteStaticChange(index: number): void {
    const sets = this.#changedStatics
    for (let i = 0; i < sets.length; i++) sets[i].add(index)
  }

  #treeOf(index: number): Quadtree {
    return this.traits[index] & STATIC ? this.staticTree : this.movingTree
  }
}
