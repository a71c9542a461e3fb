import {
  ActiveEvents,
  CoefficientCombineRule,
  ColliderDesc,
  RigidBodyDesc,
  type World as RapierWorld,
} from '@dimforge/rapier3d-deterministic-compat'
import { inverseTurn, minus, rotated, turnProduct, type Entity, type World } from '../../../engine.js'
import { InvalidShape, type PlacedCollider } from '../shared/space.js'
import { HandleMap } from '../shared/handle-map.js'
import { heightFieldTriangles } from './height-field.js'
import type { Models } from './models.js'
import { boundsTouch, type Bounds } from './narrow-phase-3d.js'
import { byIndex, Shape3D } from './shape-3d.js'
import { PendingShapes } from './pending-shapes.js'
import { PoseCopy } from './pose-copy.js'
import { KeptVector } from './raw-values.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { RigidBodyState } from './rigid-body-state.js'

/** The friction of colliders that are not on a rigid body. The lower of two counts, so the rigid body's own applies. */
const MAX_FRICTION = 1e6

/** A shape's objects in Rapier, and its motion. They are kept for a removed shape until the next step. */
export type ShapeLink = Pick<
  Shape3D,
  'rapierCollider' | 'rapierGeometry' | 'kinematicBody' | 'lastPosition' | 'hasJumped'
>

/**
 * The 3D colliders. Rapier is told of changes once per tick and in index order, however often queries made them be
 * read, so that no query changes the simulation. Until then the changed shapes are pending, and searched apart.
 */
export class Shapes3D {
  /** By entity index. */
  readonly at: (Shape3D | undefined)[] = []
  readonly byHandle = new HandleMap<Shape3D>()
  readonly pending = new PendingShapes(this.at)
  /** Areas and characters, whose contacts with rigid bodies Rapier does not report. */
  readonly areasAndCharacters = new Set<Shape3D>()
  /** The static and kinematic shapes. */
  readonly obstacles = new Set<Shape3D>()
  // The collections below hold what has happened since the last tick.
  readonly moved = new Set<Shape3D>()
  /** The entities whose collider in Rapier was made or removed. */
  readonly renewed = new Set<Entity>()
  readonly removed = new Map<Entity, ShapeLink>()
  /** The rigid bodies whose colliders changed. */
  readonly rebuilt = new Set<RigidBodyState>()
  readonly #middle = new KeptVector()
  readonly #half = new KeptVector()
  /** What the running search has found. */
  readonly #candidates: Shape3D[] = []

  constructor(
    private readonly world: World,
    private readonly rapier: RapierWorld,
    private readonly rigids: RigidBodies,
    private readonly models: Models,
  ) {}

  add(collider: PlacedCollider): void {
    const { frames } = this.rigids
    const { index, entity, body, values } = collider
    const hasModel = values.shape === 'hull' || values.shape === 'mesh'
    if (values.shape === 'mesh' && (body.kind === 'rigid' || body.kind === 'character')) {
      throw new InvalidShape('is a mesh, which is hollow and cannot be a rigid body or a character. Use "hull".')
    }
    if (values.shape === 'heightfield' && (body.kind === 'rigid' || body.kind === 'character')) {
      throw new InvalidShape('is a height field, which cannot be a rigid body or a character. Use "box" or "hull".')
    }
    const ownModel = values.shape === 'heightfield' ? heightFieldTriangles(values) : undefined
    const model = hasModel ? this.models.modelOf(index) : ownModel
    if (hasModel && !model) return
    const shape = new Shape3D(collider, model)
    shape.readPose(frames, false)
    shape.continueFrom(frames.ancestry.hasJumped(index) ? undefined : this.removed.get(entity))
    if (body.kind === 'rigid') {
      shape.rigid = this.rigids.rigidOf(body)
      shape.rigid.shapes.push(shape)
      shape.poseCopy = new PoseCopy(frames, index, body.index)
    }
    if (body.kind === 'area' || body.kind === 'character') this.areasAndCharacters.add(shape)
    if (shape.isObstacle) this.obstacles.add(shape)
    while (this.at.length <= index) this.at.push(undefined)
    this.at[index] = shape
    this.#markPending(shape)
  }

  move({ index }: PlacedCollider, onlyPosition: boolean): void {
    const shape = this.at[index]
    if (!shape) return
    // The pose that the last step wrote is reported as a move too, and needs no work.
    if (shape.rigid && !shape.isPending && !shape.rigid.poseCopy.hasChanged() && !shape.poseCopy!.hasChanged()) return
    const { frames } = this.rigids
    shape.readPose(frames, onlyPosition)
    if (frames.ancestry.hasJumped(index)) {
      shape.lastPosition = undefined
      shape.hasJumped = true
    }
    this.#markPending(shape)
  }

  remove({ index, entity }: PlacedCollider): void {
    const shape = this.at[index]
    if (!shape) return
    this.at[index] = undefined
    for (const set of [this.pending, this.moved, this.areasAndCharacters, this.obstacles]) set.delete(shape)
    shape.geometry.free()
    if (shape.rigid) {
      shape.rigid.shapes.splice(shape.rigid.shapes.indexOf(shape), 1)
      this.rebuilt.add(shape.rigid)
    }
    if (!shape.rapierCollider) return
    this.byHandle.set(shape.rapierCollider.handle, undefined)
    this.removed.set(entity, shape)
  }

  of(entity: Entity): Shape3D | undefined {
    return this.world.isAlive(entity) ? this.at[this.world.entities.indexOf(entity)] : undefined
  }

  /** The shape of a Rapier collider, unless it is pending. */
  synced(handle: number): Shape3D | undefined {
    const shape = this.byHandle.get(handle)
    return shape?.isPending ? undefined : shape
  }

  /** The shapes whose bounds touch these, in index order. */
  near(bounds: Bounds, accepts: (shape: Shape3D) => boolean): Shape3D[] {
    const { broadPhase, narrowPhase, bodies, colliders } = this.rapier
    const candidates = this.#candidates
    const middle = this.#middle.of(bounds.middle)
    const half = this.#half.of(bounds.half)
    broadPhase.raw.collidersWithAabbIntersectingAabb(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      middle,
      half,
      this.#list,
    )
    this.pending.findNear(bounds, candidates)
    const found: Shape3D[] = []
    while (candidates.length > 0) {
      const shape = candidates.pop()!
      if (accepts(shape) && boundsTouch(bounds, shape.refresh().bounds)) found.push(shape)
    }
    return found.length > 1 ? found.sort(byIndex) : found
  }

  readonly #list = (handle: number): boolean => {
    const shape = this.synced(handle)
    if (shape) this.#candidates.push(shape)
    return true
  }

  /** Brings Rapier up to date. */
  flush(): void {
    if (this.isAtRest) return
    this.rigids.frames.ancestry.reset()
    const rebuilt = this.rebuilt
    for (const [entity, link] of [...this.removed].sort(([a], [b]) => a - b)) this.#removeFromRapier(entity, link)
    const placed = new Set<RigidBodyState>()
    for (const shape of this.pending.list().sort(byIndex)) {
      const { rigid } = shape
      if (rigid && !placed.has(rigid)) this.rigids.place(rigid)
      if (rigid) placed.add(rigid)
      if (shape.rapierGeometry === shape.geometry) this.#moveInRapier(shape)
      else {
        this.#removeFromRapier(shape.collider.entity, shape)
        this.#addToRapier(shape)
        if (rigid) rebuilt.add(rigid)
      }
      shape.poseCopy?.update()
    }
    for (const rigid of [...rebuilt].sort((a, b) => a.entity - b.entity)) this.rigids.rebuild(rigid)
    for (const set of [this.pending, this.removed, rebuilt]) set.clear()
  }

  get isAtRest(): boolean {
    return this.pending.size + this.removed.size + this.rebuilt.size === 0
  }

  /** Forgets everything about the present Rapier world, before a restore replaces it. */
  forgetRapier(): void {
    for (const held of [this.byHandle, this.pending, this.moved, this.renewed, this.removed, this.rebuilt]) held.clear()
  }

  /** Makes every shape pending and new to Rapier, whose world is about to be replaced with an empty one. */
  leaveRapier(): void {
    for (const entity of this.removed.keys()) this.renewed.add(entity)
    this.removed.clear()
    this.byHandle.clear()
    this.rigids.frames.ancestry.reset()
    for (const shape of this.at) {
      if (!shape) continue
      if (shape.rigid) shape.readPose(this.rigids.frames, false)
      shape.rapierCollider = shape.rapierGeometry = shape.kinematicBody = undefined
      this.#markPending(shape)
    }
  }

  startSweeps(): void {
    if (this.moved.size > 0) for (const shape of this.moved) shape.lastPosition ??= shape.position
  }

  endTick(): void {
    if (this.moved.size + this.renewed.size === 0) return
    for (const shape of this.moved) {
      shape.lastPosition = shape.position
      shape.hasJumped = false
    }
    this.moved.clear()
    this.renewed.clear()
  }

  free(): void {
    for (const shape of this.at) shape?.geometry.free()
    this.#middle.free()
    this.#half.free()
  }

  #markPending(shape: Shape3D): void {
    this.pending.add(shape)
    this.moved.add(shape)
  }

  #addToRapier(shape: Shape3D): void {
    const { kind, rigid, position, quaternion } = shape
    const description = new ColliderDesc(shape.geometry.solverShape)
      .setFriction(MAX_FRICTION)
      .setFrictionCombineRule(CoefficientCombineRule.Min)
      .setRestitutionCombineRule(CoefficientCombineRule.Max)
    if (rigid) {
      const back = inverseTurn(rigid.quaternion)
      const { x, y, z } = rotated(minus(position, rigid.position), back)
      description
        .setTranslation(x, y, z)
        .setRotation(turnProduct(back, quaternion))
        .setActiveEvents(ActiveEvents.COLLISION_EVENTS)
    } else if (kind === 'kinematic' || kind === 'character') {
      // A Rapier body of its own gives the shape its true speed, also where it moves within its entity's body.
      const body = RigidBodyDesc.kinematicPositionBased().setTranslation(position.x, position.y, position.z)
      shape.kinematicBody = this.rapier.createRigidBody(body.setRotation(quaternion))
    } else {
      description.setTranslation(position.x, position.y, position.z).setRotation(quaternion)
      // An area is in Rapier only so that searches find it.
      if (kind === 'area') description.setSensor(true).setCollisionGroups(0)
    }
    shape.rapierCollider = this.rapier.createCollider(description, rigid?.rapierBody ?? shape.kinematicBody)
    shape.rapierGeometry = shape.geometry
    this.byHandle.set(shape.rapierCollider.handle, shape)
    this.renewed.add(shape.collider.entity)
  }

  #moveInRapier(shape: Shape3D): void {
    const { rigid, kinematicBody, position, quaternion } = shape
    const rapierCollider = shape.rapierCollider!
    if (rigid) {
      if (!shape.poseCopy!.hasChanged()) return
      const back = inverseTurn(rigid.quaternion)
      rapierCollider.setTranslationWrtParent(rotated(minus(position, rigid.position), back))
      rapierCollider.setRotationWrtParent(turnProduct(back, quaternion))
      this.rebuilt.add(rigid)
    } else if (kinematicBody && !shape.hasJumped) {
      kinematicBody.setNextKinematicTranslation(position)
      kinematicBody.setNextKinematicRotation(quaternion)
    } else if (kinematicBody) {
      kinematicBody.setTranslation(position, true)
      kinematicBody.setRotation(quaternion, true)
    } else {
      rapierCollider.setTranslation(position)
      rapierCollider.setRotation(quaternion)
    }
  }

  #removeFromRapier(entity: Entity, { rapierCollider, kinematicBody }: ShapeLink): void {
    if (!rapierCollider) return
    this.byHandle.set(rapierCollider.handle, undefined)
    this.rapier.removeCollider(rapierCollider, true)
    if (kinematicBody) this.rapier.removeRigidBody(kinematicBody)
    this.renewed.add(entity)
  }
}
