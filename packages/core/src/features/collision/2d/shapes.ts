import { IndexSet, MATRIX_SIZE, type World } from '../../../engine.js'
import type { Ancestry } from '../shared/ancestry.js'
import { layerBit, type Layers } from '../shared/layers.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { InvalidShape, type PlacedCollider } from '../shared/space.js'
import { Geometry2D } from './geometry-2d.js'
import { GeometryCache } from './geometry-cache.js'
import { holdsPath, MAX_COORDINATE, measureLooseBox } from './loose-boxes.js'
import { Quadtree } from './quadtree.js'
import type { ShapeGrid } from './shape-grid.js'
import { ShapesBehind } from './shapes-behind.js'
import { ShapeTable } from './shape-table.js'
import { LEAST_TRAVEL } from './shift-areas.js'
import {
  AREA,
  CARRIES,
  CHARACTER,
  RIGID,
  HAS_PATH,
  KINEMATIC,
  ONE_WAY,
  SHAPE_TYPE,
  SOLID,
  STATIC,
  SWEPT,
} from './traits.js'

const TRAIT_OF_KIND = { static: STATIC, area: AREA, kinematic: KINEMATIC, character: CHARACTER, rigid: RIGID }

/** Keeps the table of 2D colliders, and its trees, up to date with where the world has them. */
export class Shapes extends ShapeTable {
  readonly staticTree: Quadtree = new Quadtree(this)
  readonly movingTree: Quadtree = new Quadtree(this)
  /** Has the shapes of both trees. `Overlaps2D` makes it for a game that asks often, and again once it is dropped. */
  grid: ShapeGrid | undefined
  // These sets hold the shapes that something has happened to since the last tick.
  readonly moved: IndexSet
  readonly loosened: IndexSet
  /** Added, replaced or removed. */
  readonly renewed: IndexSet
  /**
   * Added since `startSweeps`. These are not swept, so it makes no difference whether a query saw them as they moved.
   */
  readonly spawned: IndexSet
  /** The solid shapes that have a new loose box. `NeighbourLists` reads and clears it. */
  readonly loosenedSolids: IndexSet

  readonly behind: ShapesBehind
  /** While Rapier has a copy of the solid shapes, those that come, go or are moved by anything else are added to it. */
  changedSolids: IndexSet | undefined
  /** Whether the moves that are being reported are Rapier's. */
  isFollowingRapier = false
  rigidCount = 0
  /** How many shapes belong to areas and characters, which look at rigid shapes in every tick. */
  watcherCount = 0

  /** The world axis that is 2D's y. */
  readonly upAxis: 1 | 2
  /** The columns of the entities' positions, on the collision plane. */
  readonly worldX: Float64Array
  readonly worldY: Float64Array
  private readonly world: World
  private readonly layers: Layers
  /** See `Colliders.changedStatics`. */
  readonly #changedStatics: readonly IndexSet[]
  readonly #ancestry: Ancestry
  readonly #isSwept: ArrayLike<unknown>
  readonly #geometryCache: GeometryCache
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  /** During a step no move counts as a jump, even of a character that was teleported before the step. */
  #isStepping = false

  constructor({ world, colliders, definitions }: PhysicsContext) {
    super()
    this.world = world
    this.layers = colliders.layers
    this.#ancestry = colliders.ancestry
    this.#changedStatics = colliders.changedStatics
    this.moved = new IndexSet(world.capacity)
    this.loosened = new IndexSet(world.capacity)
    this.renewed = new IndexSet(world.capacity)
    this.spawned = new IndexSet(world.capacity)
    this.loosenedSolids = new IndexSet(world.capacity)
    this.behind = new ShapesBehind(world, colliders, this)
    this.upAxis = world.options.collisionPlane === 'xz' ? 2 : 1
    this.#geometryCache = new GeometryCache(this.upAxis)
    this.worldX = world.poses.columns[0]
    this.worldY = world.poses.columns[this.upAxis]
    this.#isSwept = world.store(definitions.Area).columns.swept
  }

  add(collider: PlacedCollider): void {
    const { index, entity, body, values, layerId, maskId } = collider
    const geometry = this.#geometryCache.get(values, this.#matrixOf(index))
    this.makeRoom(index + 1)
    this.geometries[index] = geometry
    this.traits[index] = TRAIT_OF_KIND[body.kind] | (values.oneWay ? ONE_WAY : 0)
    this.bodies[index] = body.index
    this.layerIds[index * 2] = layerId
    this.layerIds[index * 2 + 1] = maskId
    this.filters[index * 2] = layerBit(layerId)
    this.filters[index * 2 + 1] = this.layers.bitsOf(maskId)
    this.#readPose(collider)
    const cameFrom = Math.abs(this.positions[index * 4 + 2]) + Math.abs(this.positions[index * 4 + 3])
    if (this.owners[index] !== entity || !(cameFrom < MAX_COORDINATE)) this.spawned.add(index)
    if (this.#hasJumped(index)) this.forgetMotion(index)
    else this.lastAxes.set(geometry.axes, index * 4)
    this.refit(index)
    this.owners[index] = entity
    this.at[index] = collider
    this.renewed.add(index)
    this.#count(index, 1)
  }

  move(index: number, onlyPosition: boolean): void {
    const { positions } = this
    if (this.changedSolids) this.#noteSolidChange(index)
    if (onlyPosition && this.world.hierarchy.parent(index) < 0) {
      positions[index * 4] = this.worldX[index]
      positions[index * 4 + 1] = this.worldY[index]
    } else {
      this.#readPose(this.at[index]!)
    }
    if (this.#mayHaveJumped() && this.#hasJumped(index)) this.forgetMotion(index)
    if (!this.#fit(index)) this.loosen(index)
  }

  /**
   * A fast path for the commonest move: a top-level shape changed only its position, and stays in its loose box. It
   * reads only flat arrays. Gives false where `move` is needed.
   */
  shift(index: number): boolean {
    if (!this.has(index) || (this.#mayHaveJumped() && this.#hasJumped(index))) return false
    const { positions } = this
    const x = this.worldX[index]
    const y = this.worldY[index]
    if (this.changedSolids) this.#noteSolidChange(index)
    // Each character's move is reported twice in a step: at once, and by the next `sync`.
    if (this.moved.has(index) && positions[index * 4] === x && positions[index * 4 + 1] === y) return true
    positions[index * 4] = x
    positions[index * 4 + 1] = y
    return this.#fit(index)
  }

  /** Reads a shape's pose anew, as one that it has been in since the last tick. */
  reread(index: number): void {
    this.#readPose(this.at[index]!)
    if (!this.#fit(index)) this.loosen(index)
    this.forgetMotion(index)
  }

  remove(index: number): void {
    if (this.at[index]) this.#count(index, -1)
    this.#treeOf(index).remove(index)
    this.grid?.remove(index)
    if (this.traits[index] & STATIC) this.#noteStaticChange(index)
    this.at[index] = this.geometries[index] = undefined
    this.renewed.add(index)
  }

  /** Recomputes a shape's tight and loose boxes. */
  refit(index: number): void {
    this.#fit(index)
    this.loosen(index)
  }

  /** Gives a shape a new loose box, which also holds `include`: min x, min y, max x, max y. */
  loosen(index: number, include?: Float64Array): void {
    measureLooseBox(this, index)
    for (let k = 0, { boxes } = this; include && k < 2; k++) {
      boxes[index * 4 + k] = Math.min(boxes[index * 4 + k], include[k])
      boxes[index * 4 + k + 2] = Math.max(boxes[index * 4 + k + 2], include[k + 2])
    }
    this.#treeOf(index).put(index)
    this.grid?.put(index)
    if (this.grid?.isOutdated) this.grid = undefined
    this.loosened.add(index)
    if (this.traits[index] & SOLID) this.loosenedSolids.add(index)
    this.retest(index)
  }

  /** Makes this tick look at all pairs of a shape. */
  retest(index: number): void {
    this.moved.add(index)
    this.travels[index] = Infinity
  }

  /** From now on, the shapes that were just added are swept like the rest. */
  startSweeps(): void {
    this.spawned.clear()
  }

  /** The step lasts until `endTick`. */
  beginStep(): void {
    this.startSweeps()
    this.#isStepping = true
    if (this.rigidCount === 0 || this.watcherCount === 0) return
    this.behind.catchUp()
    // A rigid body that the game has put somewhere did not fly there.
    for (let i = 0, { items, size } = this.moved; i < size; i++) {
      if (this.traits[items[i]] & RIGID && this.at[items[i]]) this.forgetMotion(items[i])
    }
  }

  /** Reads `swept` again for the areas that moved, so that the field needs no hook. */
  noteSweptAreas(): void {
    for (let i = 0, { items, size } = this.moved; i < size; i++) {
      if (!this.isSweptStale(items[i])) continue
      this.traits[items[i]] ^= SWEPT
      this.loosen(items[i])
    }
  }

  /** Whether a shape's `SWEPT` trait differs from the `swept` field of its `Area`. */
  isSweptStale(index: number): boolean {
    const traits = this.traits[index]
    if (!(traits & AREA) || (this.#isSwept[this.bodies[index]] !== 0) === ((traits & SWEPT) !== 0)) return false
    return this.at[index] !== undefined
  }

  /** Makes the present poses those of the last tick, and empties the sets. */
  endTick(): void {
    const { positions, traits, travels, moved, renewed } = this
    for (let i = 0, { items, size } = moved; i < size; i++) {
      const index = items[i]
      positions[index * 4 + 2] = positions[index * 4]
      positions[index * 4 + 3] = positions[index * 4 + 1]
      travels[index] = 0
      if (traits[index] & CARRIES && this.at[index]) this.forgetMotion(index)
    }
    for (let i = 0; i < renewed.size; i++) if (!this.at[renewed.items[i]]) this.owners[renewed.items[i]] = 0
    moved.clear()
    renewed.clear()
    this.loosened.clear()
    this.#isStepping = false
  }

  /** Sets a shape's pose at the last tick to its present one. */
  forgetMotion(index: number): void {
    const { axes } = this.geometries[index]!
    this.positions[index * 4 + 2] = this.positions[index * 4]
    this.positions[index * 4 + 3] = this.positions[index * 4 + 1]
    for (let k = 0; k < 4; k++) this.lastAxes[index * 4 + k] = axes[k]
  }

  /** Whether a shape is where the world has it. */
  isInPlace(index: number): boolean {
    const m = this.#matrixOf(index)
    const { positions, upAxis } = this
    const isThere = positions[index * 4] === m[9] && positions[index * 4 + 1] === m[9 + upAxis]
    return isThere && this.geometries[index]!.hasAxes(m, upAxis)
  }

  #matrixOf(index: number): Float64Array {
    const m = this.#ancestry.worldMatrix(index, this.#matrix)
    const up = this.upAxis
    if (!Number.isFinite(m[0] + m[up] + m[up * 3] + m[up * 4])) {
      throw new InvalidShape('has a rotation or scale that is no number. Look for a division by zero.')
    }
    return m
  }

  #readPose({ index, values }: PlacedCollider): void {
    const m = this.#matrixOf(index)
    const up = this.upAxis
    let geometry = this.geometries[index]!
    if (!geometry.hasAxes(m, up)) {
      if (geometry.isShared) geometry = this.geometries[index] = new Geometry2D(values, values.offset)
      geometry.setAxes(m, up)
      this.retest(index)
    }
    this.positions[index * 4] = m[9]
    this.positions[index * 4 + 1] = m[9 + up]
    for (let k = 0; k < 4; k++) this.extents[index * 4 + k] = geometry.box[k]
    this.traits[index] = (this.traits[index] & ~SHAPE_TYPE) | geometry.shapeType
  }

  #mayHaveJumped(): boolean {
    return !this.#isStepping && (this.spawned.size > 0 || this.#ancestry.hasJumps)
  }

  #hasJumped(index: number): boolean {
    return this.spawned.has(index) || this.#ancestry.hasJumped(index)
  }

  /** Computes the tight box, and says whether the loose box still holds it. It runs for every move. */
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
    // A NaN fails both tests, and `loosen` then reports it.
    if (traits & HAS_PATH) return holdsPath(this, index)
    return minX >= boxes[at] && minY >= boxes[at + 1] && maxX <= boxes[at + 2] && maxY <= boxes[at + 3]
  }

  #count(index: number, step: number): void {
    if (this.traits[index] & RIGID) this.rigidCount += step
    if (this.traits[index] & (AREA | CHARACTER)) this.watcherCount += step
    if (this.traits[index] & SOLID) this.changedSolids?.add(index)
  }

  #noteSolidChange(index: number): void {
    if (!(this.traits[index] & (this.isFollowingRapier ? AREA | RIGID : AREA))) this.changedSolids!.add(index)
  }

  #noteStaticChange(index: number): void {
    const sets = this.#changedStatics
    for (let i = 0; i < sets.length; i++) sets[i].add(index)
  }

  #treeOf(index: number): Quadtree {
    return this.traits[index] & STATIC ? this.staticTree : this.movingTree
  }
}
