import {
  ActiveEvents,
  CoefficientCombineRule,
  ColliderDesc,
  RigidBodyDesc,
  type World as RapierWorld,
} from '@dimforge/rapier3d-deterministic-compat'
import { MATRIX_SIZE, type Entity, type World } from '../../../engine.js'
import { BadShape, type PlacedCollider } from '../shared/space.js'
import { inverse, minus, product, turned } from '../shared/vectors.js'
import { HandleMap } from './handle-map.js'
import type { Models } from './models.js'
import { boundsTouch, type Bounds } from './narrow-phase.js'
import { byIndex, Piece } from './piece.js'
import { PoseWatch } from './pose-watch.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { Rigid } from './rigid.js'

/** The lower friction of two counts, so against all but rigid bodies a body's own does. */
const ENDLESS_FRICTION = 1e6

/** What is left of a removed piece until the next step. */
export type Remains = Pick<Piece, 'twin' | 'mover' | 'lastPosition' | 'hasJumped'>

/**
 * The 3D colliders. Rapier is told of changes once per tick and in index order, however often queries had them read, so
 * no query changes the simulation. Until then, those that are ahead of it are searched one by one.
 */
export class Pieces {
  /** By entity index. */
  readonly at: (Piece | undefined)[] = []
  readonly byHandle = new HandleMap<Piece>()
  readonly ahead = new Set<Piece>()
  /** Areas and characters, whose contacts with rigid bodies Rapier does not report. */
  readonly watchers = new Set<Piece>()
  // Since the last tick:
  readonly moved = new Set<Piece>()
  /** The entities whose counterpart was made or removed. */
  readonly renewed = new Set<Entity>()
  readonly removed = new Map<Entity, Remains>()
  /** The rigid bodies whose colliders changed. */
  readonly rebuilt = new Set<Rigid>()
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(
    private readonly world: World,
    private readonly rapier: RapierWorld,
    private readonly rigids: RigidBodies,
    private readonly models: Models,
  ) {}

  add(collider: PlacedCollider): void {
    const { world } = this
    const { index, entity, body, values } = collider
    const hasModel = values.shape === 'hull' || values.shape === 'mesh'
    if (values.shape === 'mesh' && (body.kind === 'rigid' || body.kind === 'character')) {
      throw new BadShape('is a mesh, which is hollow and cannot be a rigid body or a character. Use "hull".')
    }
    const model = hasModel ? this.models.modelOf(index) : undefined
    if (hasModel && !model) return
    const piece = new Piece(collider, model)
    piece.readPose(world, this.#matrix, false)
    piece.succeed(this.#wasTeleported(index) ? undefined : this.removed.get(entity))
    if (body.kind === 'rigid') {
      piece.rigid = this.rigids.rigidOf(body)
      piece.rigid.pieces.push(piece)
      piece.watch = new PoseWatch(world, index, body.index)
    }
    if (body.kind === 'area' || body.kind === 'character') this.watchers.add(piece)
    while (this.at.length <= index) this.at.push(undefined)
    this.at[index] = piece
    this.#noteAhead(piece)
  }

  move({ index }: PlacedCollider, onlyPosition: boolean): void {
    const piece = this.at[index]
    if (!piece) return
    // What the last step wrote comes back here.
    if (piece.rigid && !piece.isAhead && !piece.rigid.watch.hasChanged() && !piece.watch!.hasChanged()) return
    piece.readPose(this.world, this.#matrix, onlyPosition)
    if (this.#wasTeleported(index)) [piece.lastPosition, piece.hasJumped] = [undefined, true]
    this.#noteAhead(piece)
  }

  remove({ index, entity }: PlacedCollider): void {
    const piece = this.at[index]
    if (!piece) return
    this.at[index] = undefined
    for (const set of [this.ahead, this.moved, this.watchers]) set.delete(piece)
    piece.form.free()
    if (piece.rigid) {
      piece.rigid.pieces.splice(piece.rigid.pieces.indexOf(piece), 1)
      this.rebuilt.add(piece.rigid)
    }
    if (!piece.twin) return
    this.byHandle.set(piece.twin.handle, undefined)
    this.removed.set(entity, piece)
  }

  of(entity: Entity): Piece | undefined {
    return this.world.isAlive(entity) ? this.at[this.world.entities.indexOf(entity)] : undefined
  }

  /** The piece of a counterpart, if Rapier has it in the right place. */
  settled(handle: number): Piece | undefined {
    const piece = this.byHandle.get(handle)
    return piece?.isAhead ? undefined : piece
  }

  /** Those whose bounds touch these, in index order. `accepts` must not call Rapier. */
  near(bounds: Bounds, accepts: (piece: Piece) => boolean): Piece[] {
    const { broadPhase, narrowPhase, bodies, colliders } = this.rapier
    const listed: Piece[] = []
    broadPhase.collidersWithAabbIntersectingAabb(
      narrowPhase,
      bodies,
      colliders,
      bounds.middle,
      bounds.half,
      (handle) => {
        const piece = this.settled(handle)
        if (piece && accepts(piece)) listed.push(piece)
        return true
      },
    )
    const found = listed.filter((piece) => boundsTouch(bounds, piece.refresh().bounds))
    for (const piece of this.ahead) if (boundsTouch(bounds, piece.bounds) && accepts(piece)) found.push(piece)
    return found.sort(byIndex)
  }

  /** Brings Rapier up to date. */
  flush(): void {
    if (this.isAtRest) return
    const rebuilt = this.rebuilt
    for (const [entity, remains] of [...this.removed].sort(([a], [b]) => a - b)) this.#removeTwin(entity, remains)
    const placed = new Set<Rigid>()
    for (const piece of [...this.ahead].sort(byIndex)) {
      const { rigid } = piece
      if (rigid && !placed.has(rigid)) this.rigids.place(rigid)
      if (rigid) placed.add(rigid)
      if (piece.twinForm === piece.form) this.#moveTwin(piece)
      else {
        this.#removeTwin(piece.collider.entity, piece)
        this.#makeTwin(piece)
        if (rigid) rebuilt.add(rigid)
      }
      piece.watch?.remember()
      piece.isAhead = false
    }
    for (const rigid of [...rebuilt].sort((a, b) => a.entity - b.entity)) this.rigids.rebuild(rigid)
    for (const set of [this.ahead, this.removed, rebuilt]) set.clear()
  }

  get isAtRest(): boolean {
    return this.ahead.size + this.removed.size + this.rebuilt.size === 0
  }

  /** For a restore, which brings another Rapier world. */
  forgetRapier(): void {
    for (const held of [this.byHandle, this.ahead, this.moved, this.renewed, this.removed, this.rebuilt]) held.clear()
  }

  startTrails(): void {
    if (this.moved.size > 0) for (const piece of this.moved) piece.lastPosition ??= piece.position
  }

  endTick(): void {
    if (this.moved.size + this.renewed.size === 0) return
    for (const piece of this.moved) [piece.lastPosition, piece.hasJumped] = [piece.position, false]
    this.moved.clear()
    this.renewed.clear()
  }

  #noteAhead(piece: Piece): void {
    piece.isAhead = true
    this.ahead.add(piece)
    this.moved.add(piece)
  }

  #wasTeleported(index: number): boolean {
    const { hierarchy, teleported } = this.world
    if (teleported.size === 0) return false
    while (index >= 0 && !teleported.has(index)) index = hierarchy.parent(index)
    return index >= 0
  }

  #makeTwin(piece: Piece): void {
    const { kind, rigid, position, quaternion } = piece
    const description = new ColliderDesc(piece.form.shape)
      .setFriction(ENDLESS_FRICTION)
      .setFrictionCombineRule(CoefficientCombineRule.Min)
      .setRestitutionCombineRule(CoefficientCombineRule.Max)
    if (rigid) {
      const back = inverse(rigid.quaternion)
      const { x, y, z } = turned(minus(position, rigid.position), back)
      description
        .setTranslation(x, y, z)
        .setRotation(product(back, quaternion))
        .setActiveEvents(ActiveEvents.COLLISION_EVENTS)
    } else if (kind === 'kinematic' || kind === 'character') {
      // A body of its own gives it its true speed, also where it moves within its entity's body.
      const body = RigidBodyDesc.kinematicPositionBased().setTranslation(position.x, position.y, position.z)
      piece.mover = this.rapier.createRigidBody(body.setRotation(quaternion))
    } else {
      description.setTranslation(position.x, position.y, position.z).setRotation(quaternion)
      // An area is there only to be found.
      if (kind === 'area') description.setSensor(true).setCollisionGroups(0)
    }
    piece.twin = this.rapier.createCollider(description, rigid?.twin ?? piece.mover)
    piece.twinForm = piece.form
    this.byHandle.set(piece.twin.handle, piece)
    this.renewed.add(piece.collider.entity)
  }

  #moveTwin(piece: Piece): void {
    const { rigid, mover, position, quaternion } = piece
    const twin = piece.twin!
    if (rigid) {
      if (!piece.watch!.hasChanged()) return
      const back = inverse(rigid.quaternion)
      twin.setTranslationWrtParent(turned(minus(position, rigid.position), back))
      twin.setRotationWrtParent(product(back, quaternion))
      this.rebuilt.add(rigid)
    } else if (mover && !piece.hasJumped) {
      mover.setNextKinematicTranslation(position)
      mover.setNextKinematicRotation(quaternion)
    } else if (mover) {
      mover.setTranslation(position, true)
      mover.setRotation(quaternion, true)
    } else {
      twin.setTranslation(position)
      twin.setRotation(quaternion)
    }
  }

  #removeTwin(entity: Entity, { twin, mover }: Remains): void {
    if (!twin) return
    this.byHandle.set(twin.handle, undefined)
    this.rapier.removeCollider(twin, true)
    if (mover) this.rapier.removeRigidBody(mover)
    this.renewed.add(entity)
  }
}
