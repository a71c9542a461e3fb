import { MATRIX_SIZE, Transform, type Point, type Vec2, type World } from '../../engine.js'
import type { ColliderInfo, ColliderSet, Mask } from '../collision/index.js'
import { BodyMeasurer } from './body-measurer.js'
import type { AgentColumns } from './nav-agent.js'
import type { Footprint } from './outline.js'
import { Segment } from './walls.js'

const DEFAULT_RADIUS = 0.5
/** A measured size is multiplied by this, so that a rounding error does not round it up to the next footprint. */
const EXACT = 1 - 1e-9
/** The box round a slanted body is rounded up to one of this many sizes each way. */
const SLANTED_SIZES = 12

/** Reads where one agent is, what shape it has and where it wants to go, all on the collision plane. */
export class AgentReader {
  readonly up: 1 | 2
  /** Where the agent is, and in `goal` where it wants to go. Only the segments' `x` and `y` are results. */
  readonly place = new Segment()
  readonly goal = new Segment()
  /** Rounded up, so that agents of nearly the same size share a map. */
  readonly footprint = { radius: 0.5, halfX: 0.5, halfY: 0.5 } satisfies Footprint
  radius = 0.5
  mask = 0
  /** Whether it has a `CharacterBody` with a 2D shape. Only then are `body` and `offset` set. */
  isSolid = false
  /** The shape that other agents keep out of. */
  readonly body = { radius: 0.5, halfX: 0.5, halfY: 0.5 } satisfies Footprint
  /** From the centre of its first collider, which is what goes to the goal, to `place`. */
  readonly offset: Vec2 = { x: 0.5, y: 0.5 }
  /** The entity index of the agent that was last read. */
  #index = 0
  readonly #measurer: BodyMeasurer
  /** The columns of the entities' positions and scales, on the collision plane. */
  readonly #positionX: Float64Array
  readonly #positionY: Float64Array
  readonly #scaleX: Float64Array
  readonly #scaleY: Float64Array
  /** The id of the mask that covers every layer. */
  readonly #everyLayer: number
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  /** The last radius, and what it was rounded to. */
  readonly #rounding = new Float64Array(2)
  #lastMask: unknown
  #lastMaskId = 0
  readonly #maskIds = new WeakMap<object, number>()
  /** The target that `goal` was last read for in this tick, and whether it existed. */
  #target: number | string = 0
  #hasTarget = false
  /** Whether the last agent's own fields gave its shape and mask, with no collider to look at, and its `blockedBy`. */
  #wasPlain = false
  #blockedBy: unknown

  constructor(
    private readonly world: World,
    private readonly colliders: ColliderSet,
    readonly columns: AgentColumns,
    private readonly isPresentation: boolean,
  ) {
    const { position, scale } = world.store(Transform).columns
    this.up = world.options.collisionPlane === 'xz' ? 2 : 1
    this.#positionX = position.x
    this.#positionY = this.up === 1 ? position.y : position.z
    this.#scaleX = scale.x
    this.#scaleY = this.up === 1 ? scale.y : scale.z
    this.#measurer = new BodyMeasurer(colliders)
    this.#everyLayer = colliders.maskId(null)
  }

  /** How far from the agent a wall can matter within `dt` seconds. */
  reachIn(dt: number): number {
    const { speed, stopDistance, knockback } = this.columns
    const index = this.#index
    const knock = Math.abs(knockback.x[index]) + Math.abs((this.up === 1 ? knockback.y : knockback.z)[index])
    return (speed[index] + knock) * dt + Math.max(0, stopDistance[index] || 0)
  }

  startTick(): void {
    this.#wasPlain = false
    this.#target = 0
  }

  /** Reads an agent's goal into `goal`, and says whether it has one. */
  readGoal(index: number): boolean {
    const target = this.columns.target[index]
    if (target && target === this.#target) return this.#hasTarget
    this.#target = target
    if (!target) return this.#readDestination(this.columns.destination[index])
    const { world } = this
    const entity = world.resolve(target)
    // A presentation-only entity must steer nothing simulated.
    this.#hasTarget = entity !== undefined && (entity > 0 || this.isPresentation)
    if (this.#hasTarget) this.#locate(world.entities.indexOf(entity!), this.goal)
    return this.#hasTarget
  }

  /**
   * Reads an agent's place, shape and mask. Gives true if the shape and mask are certainly those of the previous agent.
   */
  readAgent(index: number, hasBody: boolean): boolean {
    const radius = this.columns.radius[index]
    const blockedBy = this.columns.blockedBy[index]
    this.#index = index
    this.#locate(index, this.place)
    const isPlain = !hasBody && radius !== 0
    if (isPlain && this.#wasPlain && radius === this.radius && blockedBy === this.#blockedBy) return true
    this.#wasPlain = isPlain
    this.#blockedBy = blockedBy
    this.#readShape(index, hasBody)
    return false
  }

  #readShape(index: number, hasBody: boolean): void {
    const { colliders, footprint, columns } = this
    const bodyCollider = hasBody ? colliders.bodyAt(index)?.colliders[0] : undefined
    const blockedBy: Mask | string = columns.blockedBy[index]
    if (blockedBy !== null) this.mask = this.#maskId(blockedBy)
    else this.mask = bodyCollider ? colliders.blockingMaskId(bodyCollider) : this.#everyLayer

    footprint.halfX = footprint.halfY = 0
    footprint.radius = columns.radius[index]
    this.isSolid = bodyCollider !== undefined && this.#measurer.measure(bodyCollider.body)
    if (this.isSolid) this.#readBody(columns.turnSpeed[index] > 0)
    else if (footprint.radius === 0) this.#readRadius(index, bodyCollider)
    this.radius = footprint.radius + Math.max(footprint.halfX, footprint.halfY)
    if (footprint.radius !== this.#rounding[0]) {
      this.#rounding[0] = footprint.radius
      this.#rounding[1] = roundUp(footprint.radius)
    }
    footprint.radius = this.#rounding[1]
    if (footprint.halfX === 0) return
    footprint.halfX = roundUp(footprint.halfX)
    footprint.halfY = roundUp(footprint.halfY)
  }

  /** Takes the measured body as a box or a circle, whichever is smaller. One that turns needs the circle. */
  #readBody(turns: boolean): void {
    const { body, footprint, offset, place } = this
    const { x, y, halfX, halfY, radius, first, isSlanted } = this.#measurer
    const isBox = !turns && 4 * halfX * halfY < Math.PI * radius * radius && footprint.radius < radius
    // The colliders are what has to get past the walls, and their centre may be off the entity's origin.
    place.x = isBox ? x : first.x
    place.y = isBox ? y : first.y
    offset.x = roundOff(place.x - first.x, radius)
    offset.y = roundOff(place.y - first.y, radius)
    body.halfX = isBox ? halfX : 0
    body.halfY = isBox ? halfY : 0
    body.radius = isBox ? 0 : Math.max(radius, footprint.radius)
    if (footprint.radius !== 0) return
    // Each footprint needs a map, so a body that the game turns gets only a few.
    const unit = roundUp(radius * EXACT) / SLANTED_SIZES
    footprint.halfX = isSlanted ? Math.ceil(body.halfX / unit) * unit : body.halfX * EXACT
    footprint.halfY = isSlanted ? Math.ceil(body.halfY / unit) * unit : body.halfY * EXACT
    footprint.radius = body.radius * EXACT
  }

  /** Sets the footprint of an agent that nothing stops, which is a circle. */
  #readRadius(index: number, bodyCollider: ColliderInfo | undefined): void {
    const { colliders, footprint, place } = this
    const measurer = this.#measurer
    const collider = colliders.colliderAt(bodyCollider ? bodyCollider.index : index)
    const body = colliders.bodyAt(index)
    if (body && body.colliders.length > (collider ? 1 : 0) && measurer.measure(body)) {
      const x = measurer.first.x - place.x
      const y = measurer.first.y - place.y
      footprint.radius = (measurer.radius + Math.sqrt(x * x + y * y)) * EXACT
    } else if (collider) {
      this.#measure(collider)
    }
    if (footprint.radius === 0) footprint.radius = DEFAULT_RADIUS
  }

  /** Sets the radius from a collider's values and scales. Its geometry would vary as it turns. */
  #measure({ values, index }: ColliderInfo): void {
    const { footprint } = this
    const { hierarchy } = this.world
    let x = 1
    let y = 1
    for (let above = index; above >= 0; above = hierarchy.parent(above)) {
      x *= Math.abs(this.#scaleX[above])
      y *= Math.abs(this.#scaleY[above])
    }
    if (values.shape === 'rect') {
      x *= values.size.x / 2
      y *= values.size.y / 2
    } else if (values.shape === 'polygon') {
      const { box } = this.colliders.geometryAt(index)!
      x = (box[2] - box[0]) / 2
      y = (box[3] - box[1]) / 2
    } else {
      footprint.radius = (values.shape === 'box' ? values.size.x / 2 : values.radius) * Math.max(x, y)
      return
    }
    footprint.radius = Math.max(x, y)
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
    const { hierarchy, poses } = this.world
    if (hierarchy.parent(index) < 0) {
      point.x = this.#positionX[index]
      point.y = this.#positionY[index]
    } else {
      poses.worldMatrix(index, this.#matrix)
      point.x = this.#matrix[9]
      point.y = this.#matrix[9 + this.up]
    }
  }

  #maskId(mask: NonNullable<Mask> | string): number {
    const { colliders } = this
    if (typeof mask !== 'object') return colliders.maskId(mask)
    if (mask === this.#lastMask) return this.#lastMaskId
    this.#lastMask = mask
    if (!this.#maskIds.has(mask)) this.#maskIds.set(mask, colliders.maskId(mask))
    this.#lastMaskId = this.#maskIds.get(mask)!
    return this.#lastMaskId
  }
}

/** Rounds up to five binary digits, which adds less than a sixteenth. */
export function roundUp(size: number): number {
  let unit = 1 / 32
  while (size > unit * 32) unit *= 2
  while (size > 0 && size <= unit * 16 && unit > 1e-30) unit /= 2
  return Math.ceil(size / unit) * unit
}

/** Removes the rounding errors from a length within a body of this size, so that like bodies share a goal's paths. */
function roundOff(length: number, size: number): number {
  if (length === 0) return 0
  const unit = roundUp(size * EXACT) / 65536
  return Math.round(length / unit) * unit
}
