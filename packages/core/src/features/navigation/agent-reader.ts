import { MATRIX_SIZE, type Columns, type Point } from '../../engine.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { Mask } from '../collision/index.js'
import type { WorldPhysics } from '../collision/physics.js'
import type { PlacedCollider } from '../collision/space.js'
import type { NavAgent } from './nav-agent.js'
import type { Footprint } from './outline.js'
import { Segment } from './walls.js'

export type AgentColumns = Columns<(typeof NavAgent)['schema']>

const DEFAULT_RADIUS = 0.5

/** Reads where one agent is, what shape it has and where it wants to go, all on the collision plane. */
export class AgentReader {
  readonly columns: AgentColumns
  readonly up: 1 | 2
  /** Only their starts count. */
  readonly place = new Segment()
  readonly goal = new Segment()
  /** Rounded up, so that agents of nearly one size share their ways. */
  readonly footprint = { radius: 0.5, halfX: 0.5, halfY: 0.5 } satisfies Footprint
  radius = 0.5
  mask = 0
  readonly #position: readonly Float64Array[]
  readonly #scale: readonly Float64Array[]
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  /** The last radius, and what it was rounded to. */
  readonly #rounding = new Float64Array(2)
  #lastMask: unknown
  #lastMaskId = 0
  readonly #maskIds = new WeakMap<object, number>()
  /** The target that `goal` was last read for, in this tick, and whether it was there. */
  #target: number | string = 0
  #hasTarget = false
  /** Of the last agent: whether its own fields told its shape and mask, and its `blockedBy`. */
  #wasPlain = false
  #blockedBy: unknown

  constructor(
    private readonly physics: WorldPhysics,
    store: Store,
  ) {
    const { registry, options } = physics.world
    this.columns = store.columns as AgentColumns
    this.up = options.collisionPlane === 'xz' ? 2 : 1
    this.#position = registry.base.table.numbers('position')
    this.#scale = registry.base.table.numbers('scale')
  }

  startTick(): void {
    this.#wasPlain = false
    this.#target = 0
  }

  /** Says whether the agent has a goal. */
  readGoal(index: number): boolean {
    const target = this.columns.target[index]
    if (target && target === this.#target) return this.#hasTarget
    this.#target = target
    if (!target) return this.#readDestination(this.columns.destination[index])
    const { world } = this.physics
    const entity = world.resolve(target)
    if (entity !== undefined) this.#locate(world.entities.indexOf(entity), this.goal)
    return (this.#hasTarget = entity !== undefined)
  }

  /** Reads its place, shape and mask. Gives true where the last two are sure to be those of the agent before it. */
  readAgent(index: number, hasBody: boolean): boolean {
    const radius = this.columns.radius[index]
    const blockedBy = this.columns.blockedBy[index]
    this.#locate(index, this.place)
    const isPlain = !hasBody && radius !== 0
    if (isPlain && this.#wasPlain && radius === this.radius && blockedBy === this.#blockedBy) return true
    this.#wasPlain = isPlain
    this.#blockedBy = blockedBy
    this.#readShape(index)
    return false
  }

  #readShape(index: number): void {
    const { colliders, characters, world, space2D } = this.physics
    const { footprint, columns, place } = this
    const body = characters.store.has(index) ? colliders.bodyOf(world.entities.at[index]) : undefined
    const solid = body?.colliders[0]
    const blockedBy: Mask | string = columns.blockedBy[index]
    this.mask = blockedBy !== null ? this.#maskId(blockedBy) : solid ? characters.blockingMask(solid) : 0
    if (solid && space2D && solid.space === space2D) {
      // It is the collider that has to get past the walls, and that may be off the entity's origin.
      const boxes = space2D.shapes.tightBoxes
      place.x = (boxes[solid.index * 4] + boxes[solid.index * 4 + 2]) / 2
      place.y = (boxes[solid.index * 4 + 1] + boxes[solid.index * 4 + 3]) / 2
    }
    footprint.halfX = footprint.halfY = 0
    footprint.radius = columns.radius[index]
    if (footprint.radius === 0) {
      const collider = solid ?? (index < colliders.placed.length ? colliders.placed[index] : undefined)
      if (collider?.space) this.#measure(collider, solid !== undefined && columns.turnSpeed[index] === 0)
      if (footprint.radius + footprint.halfX * footprint.halfY === 0) footprint.radius = DEFAULT_RADIUS
    }
    this.radius = footprint.radius + Math.max(footprint.halfX, footprint.halfY)
    if (footprint.radius !== this.#rounding[0]) this.#rounding[1] = roundUp((this.#rounding[0] = footprint.radius))
    footprint.radius = this.#rounding[1]
    if (footprint.halfX === 0) return
    footprint.halfX = roundUp(footprint.halfX)
    footprint.halfY = roundUp(footprint.halfY)
  }

  /** From its values and scales, since the size of a figure wavers by rounding as it turns. */
  #measure({ values, index }: PlacedCollider, staysUpright: boolean): void {
    const { footprint } = this
    const { hierarchy } = this.physics.world
    let x = 1
    let y = 1
    for (let above = index; above >= 0; above = hierarchy.parent(above)) {
      x *= Math.abs(this.#scale[0][above])
      y *= Math.abs(this.#scale[this.up][above])
    }
    if (values.shape === 'rect') {
      x *= values.size.x / 2
      y *= values.size.y / 2
    } else if (values.shape === 'polygon') {
      const { box } = this.physics.space2D!.shapes.figures[index]!
      x = (box[2] - box[0]) / 2
      y = (box[3] - box[1]) / 2
    } else {
      footprint.radius = (values.shape === 'box' ? values.size.x / 2 : values.radius) * Math.max(x, y)
      return
    }
    if (staysUpright && x * y > 0) {
      footprint.halfX = x
      footprint.halfY = y
    } else {
      const hasBody = this.physics.colliders.placed[index]!.body.kind === 'character'
      footprint.radius = hasBody ? Math.sqrt(x * x + y * y) : Math.max(x, y)
    }
  }

  #readDestination(point: Point | null): boolean {
    if (point === null) return false
    const isList = Array.isArray(point)
    const { x, y, z } = point as Partial<Record<'x' | 'y' | 'z', number>>
    this.goal.x = Number(isList ? point[0] : x)
    this.goal.y = Number(isList ? point[Math.min(this.up, point.length > 2 ? 2 : 1)] : this.up === 2 ? (z ?? y) : y)
    return true
  }

  #locate(index: number, point: Segment): void {
    const { hierarchy, poses } = this.physics.world
    if (hierarchy.parent(index) < 0) {
      point.x = this.#position[0][index]
      point.y = this.#position[this.up][index]
    } else {
      poses.worldMatrix(index, this.#matrix)
      point.x = this.#matrix[9]
      point.y = this.#matrix[9 + this.up]
    }
  }

  #maskId(mask: NonNullable<Mask> | string): number {
    const { layers } = this.physics.colliders
    if (typeof mask !== 'object') return layers.maskId(mask)
    if (mask === this.#lastMask) return this.#lastMaskId
    this.#lastMask = mask
    if (!this.#maskIds.has(mask)) this.#maskIds.set(mask, layers.maskId(mask))
    return (this.#lastMaskId = this.#maskIds.get(mask)!)
  }
}

/** To five binary digits, which adds less than a sixteenth. */
function roundUp(size: number): number {
  let unit = 1 / 32
  while (size > unit * 32) unit *= 2
  while (size > 0 && size <= unit * 16 && unit > 1e-30) unit /= 2
  return Math.ceil(size / unit) * unit
}
