import { Matrix4, Quaternion, Vector3 } from 'three'
import { CharacterBody, Collider, collisionSpaces, overlap, raycast, RigidBody, shapeCast } from '#core'
import type { Entity, Mask, RayHit } from '#core'
import type { View } from '../../engine.js'

/** The gap that the ball keeps from a wall, as a share of its radius, so that the next cast starts outside it. */
const SKIN = 0.02
/** How far a collider may be from where it is drawn, in units. At 60 ticks a second, that is 120 units a second. */
const MAX_LAG = 2
/** How often the ball is pushed out of a wall. A corner takes three pushes. */
const MAX_PUSHES = 6
const MIN_RADIUS = 0.001
const UP = /* @__PURE__ */ new Vector3(0, 1, 0)
const ACROSS = /* @__PURE__ */ new Vector3(1, 0, 0)

/** Colliders that one cast can test, because they are all drawn the same way off their place in the physics. */
interface Group {
  /** From where they are drawn to where the physics has them. None for those that rest. */
  readonly toPhysics: Matrix4 | undefined
  readonly members: Entity[]
  /** Every other collider near the arm. */
  exclude: Entity[]
}

/** The colliders round a camera's arm, where this frame draws them, and a ball to cast among them. */
export class Obstacles {
  readonly #groups: Group[] = []
  /** The ball's shape for each kind of collider that the world has. */
  readonly #shapes: ('sphere' | 'circle')[] = []
  #mask: Mask = null
  #radius = 0
  readonly #drawn = new Matrix4()
  readonly #atTick = new Matrix4()
  readonly #turn = new Quaternion()
  readonly #origin = new Vector3()
  readonly #direction = new Vector3()
  readonly #push = new Vector3()
  readonly #start = new Vector3()

  constructor(private readonly view: View) {}

  /** Sets `out` to a point that no wall holds: the centre of the target's collider, or else its position. */
  centerOf(target: Entity, position: Vector3, out: Vector3): Vector3 {
    const { world, poses } = this.view
    out.copy(position)
    if (!world.isAlive(target)) return out
    const body = this.#bodyOf(target) ?? target
    const owner = world.has(body, Collider) ? body : world.children(body).find((child) => world.has(child, Collider))
    if (owner === undefined) return out
    poses.copyMatrix(world.entities.indexOf(owner), this.#drawn.elements)
    out.copy(world.get(owner, Collider).offset).applyMatrix4(this.#drawn)
    return Number.isFinite(out.lengthSq()) ? out : out.copy(position)
  }

  /** Finds the colliders within `width` of an arm. Call it in each frame, before the methods below. */
  gather(target: Entity, mask: Mask, focus: Vector3, arm: Vector3, width: number): void {
    const { world } = this.view
    const { has2D, has3D } = collisionSpaces(world)
    const groups = this.#groups
    groups.length = 0
    this.#shapes.length = 0
    this.#mask = mask
    if (has3D) this.#shapes.push('sphere')
    if (has2D) this.#shapes.push('circle')

    const position = this.#origin.copy(focus).addScaledVector(arm, 0.5)
    const radius = width + MAX_LAG
    const length = arm.length()
    const filter = { position, mask, areas: false }
    const near = has2D ? overlap(world, { shape: 'circle', radius: radius + length / 2, ...filter }) : []
    if (has3D) {
      const { x, y, z, w } = this.#turn.setFromUnitVectors(UP, this.#direction.copy(arm).normalize())
      const height = length + 2 * radius
      near.push(...overlap(world, { shape: 'capsule', radius, height, quaternion: [x, y, z, w], ...filter }))
    }

    const own = world.isAlive(target) ? (this.#bodyOf(target) ?? target) : undefined
    for (const entity of near) if (this.#blocks(entity, own)) this.#groupOf(entity).members.push(entity)
    for (const group of groups) {
      // Excluding a body would exclude the colliders below it too, so the members' ancestors stay in.
      const kept = new Set<Entity>()
      for (const member of group.members) {
        for (let at: Entity | undefined = member; at !== undefined; at = world.parent(at)) kept.add(at)
      }
      group.exclude = near.filter((entity) => !kept.has(entity))
    }
  }

  /**
   * Chooses the ball's radius, and pushes `center` out of the walls that the ball reaches into. In a gap too narrow for
   * `radius` it tries `needed`, and then less and less. A collider that holds the centre itself is left out.
   */
  makeRoom(center: Vector3, radius: number, needed: number): void {
    const start = this.#start.copy(center)
    this.#radius = Math.max(radius, MIN_RADIUS)
    while (!this.#pushOut(center)) {
      center.copy(start)
      if (this.#radius === MIN_RADIUS) return
      this.#radius = Math.max(this.#radius > needed && needed > 0 ? needed : this.#radius / 2, MIN_RADIUS)
    }
  }

  /** The share of `way`, from 0 to 1, that the ball can go from `from`. */
  freeShare(from: Vector3, way: Vector3): number {
    const length = way.length()
    if (length < 1e-9) return 1
    const skin = this.#radius * SKIN
    let free = length
    for (const group of this.#groups) {
      for (const shape of this.#shapes) {
        const hit = this.#cast(group, shape, from, way, length + skin)
        if (hit) free = Math.min(free, hit.distance - skin)
      }
    }
    return Math.max(0, free) / length
  }

  /** Gives whether the ball is clear in the end. */
  #pushOut(center: Vector3): boolean {
    for (let pushes = 0; pushes < MAX_PUSHES; pushes++) {
      let isClear = true
      for (const group of this.#groups) {
        for (const shape of this.#shapes) {
          const touch = this.#cast(group, shape, center, ACROSS, 0)
          if (touch && this.#pushFrom(touch, group, center)) isClear = false
        }
      }
      if (isClear) return true
    }
    return false
  }

  /** Gives false if the ball only touches the collider. */
  #pushFrom(touch: RayHit, group: Group, center: Vector3): boolean {
    const origin = this.#origin
    const push = this.#push.subVectors(touch.point, origin)
    // A target with no collider stands with its origin on the floor, which gives no direction.
    const isOnSurface = push.lengthSq() < MIN_RADIUS * MIN_RADIUS
    const filter = { mask: this.#mask, areas: false, exclude: group.exclude }
    const gap = isOnSurface ? 0 : raycast(this.view.world, { origin, direction: push, ...filter })?.distance
    if (gap === 0 && !isOnSurface && push.length() > this.#radius) {
      group.exclude.push(touch.entity)
      return true
    }
    const depth = this.#radius - Math.min(gap ?? Infinity, push.length())
    if (depth <= 0) return false
    if (gap === 0) push.copy(UP)
    else push.negate()
    if (group.toPhysics) push.transformDirection(this.#drawn.copy(group.toPhysics).invert())
    center.add(push.setLength(depth + this.#radius * SKIN))
    return true
  }

  /** Leaves the start of the cast in `#origin`, as the physics sees it. */
  #cast(group: Group, shape: 'sphere' | 'circle', from: Vector3, way: Vector3, distance: number): RayHit | undefined {
    const { toPhysics, exclude } = group
    const origin = this.#origin.copy(from)
    const direction = this.#direction.copy(way)
    if (toPhysics) {
      origin.applyMatrix4(toPhysics)
      direction.transformDirection(toPhysics)
    }
    const options = {
      shape,
      radius: this.#radius,
      origin,
      direction,
      distance,
      mask: this.#mask,
      exclude,
      areas: false,
    }
    return shapeCast(this.view.world, options)
  }

  /** The group for a collider, made if need be. */
  #groupOf(entity: Entity): Group {
    const { world, poses } = this.view
    poses.copyMatrix(world.entities.indexOf(entity), this.#drawn.elements)
    world.worldMatrix(entity, this.#atTick.elements)
    const isMoving = !isNear(this.#drawn, this.#atTick) && this.#drawn.determinant() * this.#atTick.determinant() > 0
    const toPhysics = isMoving ? this.#atTick.multiply(this.#drawn.invert()) : undefined
    let group = this.#groups.find((other) =>
      other.toPhysics && toPhysics ? isNear(other.toPhysics, toPhysics) : other.toPhysics === toPhysics,
    )
    if (!group) {
      group = { toPhysics: toPhysics?.clone(), members: [], exclude: [] }
      this.#groups.push(group)
    }
    return group
  }

  #blocks(entity: Entity, own: Entity | undefined): boolean {
    if (own !== undefined && this.#isBelow(entity, own)) return false
    const body = this.#bodyOf(entity)
    return body === undefined || !this.#isPassed(body)
  }

  /** Characters and debris come and go, and would keep the camera jumping. Only a mask makes them count. */
  #isPassed(body: Entity): boolean {
    const { world } = this.view
    return this.#mask === null && (world.has(body, CharacterBody) || (body < 0 && world.has(body, RigidBody)))
  }

  /** The character or rigid body that an entity is, or is part of. */
  #bodyOf(entity: Entity): Entity | undefined {
    const { world } = this.view
    for (let at: Entity | undefined = entity; at !== undefined; at = world.parent(at)) {
      if (world.has(at, CharacterBody) || world.has(at, RigidBody)) return at
    }
    return undefined
  }

  /** Also true for the entity itself. */
  #isBelow(entity: Entity, top: Entity): boolean {
    const { entities, hierarchy } = this.view.world
    return hierarchy.isInSubtree(entities.indexOf(entity), entities.indexOf(top))
  }
}

/** Whether two matrices differ by no more than the rounding of a drawn pose. */
function isNear({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  for (let i = 0; i < 16; i++) if (Math.abs(a[i] - b[i]) > 1e-5 + 1e-6 * Math.abs(a[i])) return false
  return true
}
