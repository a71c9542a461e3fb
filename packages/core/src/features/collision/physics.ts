import {
  byAge,
  PlaysetError,
  type Changes,
  type Entity,
  type RestoreContext,
  type SavedRows,
  type Vec3,
  type World,
} from '../../engine.js'
import { Space2D } from './2d/space-2d.js'
import { CollisionWorld } from './collision-world.js'
import { load2D } from './load-2d.js'
import { load3D } from './load-3d.js'
import { PresentationPhysics } from './presentation-physics.js'
import type { Definitions } from './shared/physics-context.js'
import { toldPairs, type Saved3D, type SavedPhysics } from './shared/saved-physics.js'
import { is2D, type RayHit } from './shared/space.js'

/** The part of a restore that awaits Rapier or a model. */
interface PendingRestore {
  readonly saved: Saved3D
  /** The entities whose values are not the saved ones. */
  readonly updated: Entity[]
  /** The rigid bodies that have been written since. */
  readonly written: Changes
}

/** The simulation's collision in one world, and its part in saves. It also runs the presentation's. */
export class WorldPhysics extends CollisionWorld {
  /** Made for the first collider, character or agent that is presentation-only. */
  presentation: PresentationPhysics | undefined
  /** Called for each ray and shape cast, while the inspector draws them. */
  onCast: ((origin: Vec3, direction: Vec3, distance: number, hit: RayHit | undefined) => void) | undefined

  #pendingRestore: PendingRestore | undefined
  readonly #savedColliders: SavedRows
  readonly #savedRigids: SavedRows
  readonly #stopObserving: () => void

  constructor(world: World, definitions: Definitions) {
    super(world, definitions, false, new Set())
    this.#savedColliders = this.rowsOf(definitions.Collider)
    this.#savedRigids = this.rowsOf(definitions.RigidBody)
    this.#stopObserving = world.observe({ tickWillStart: () => this.startTick() }, { name: 'playset/physics' })
  }

  override get isAtRest(): boolean {
    const { presentation, colliders } = this
    return super.isAtRest && (presentation?.isRunning ? presentation.isAtRest : colliders.leftOut.size === 0)
  }

  get isRestoring(): boolean {
    return this.#pendingRestore !== undefined
  }

  startPresentation(): PresentationPhysics {
    this.presentation ??= new PresentationPhysics(this)
    return this.presentation
  }

  /** Starts to load Rapier or a model if an entity's collider needs it. A simulated collider's load holds the clock. */
  prepare(entity: Entity): void {
    const { world } = this
    const index = world.entities.indexOf(entity)
    const { shape } = world.store(this.definitions.Collider).columns
    if (!is2D(shape[index]) && this.#savedColliders.has(index)) this.request3D()
    this.#prepareRigid2D(index)
    this.space3D?.prepare(entity)
    this.presentation?.space3D?.prepare(entity)
  }

  noteBodyChange(entity: Entity): void {
    this.colliders.noteBodyChange(entity)
    this.colliders.warnings?.noteBodyChange(entity)
    this.presentation?.colliders.noteBodyChange(entity)
    const { entities, hierarchy } = this.world
    const top = entities.indexOf(entity)
    if (this.wantsDynamics2D || !this.#savedRigids.has(top)) return
    for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) this.#prepareRigid2D(index)
  }

  override startTick(): void {
    this.finishRestore(true)
    super.startTick()
    this.presentation?.startTick()
  }

  override step(dt: number): void {
    super.step(dt)
    const isNeeded = this.colliders.leftOut.size > 0 || this.hasPresentationCharacters
    if (isNeeded) this.startPresentation()
    this.presentation?.stepIf(isNeeded, dt)
  }

  /** It reads the changes so far, as a query does, so saving does not alter a run. */
  save(): SavedPhysics | undefined {
    this.colliders.sync()
    const in3D = this.#pendingRestore?.saved ?? this.space3D?.save() ?? null
    const saved: SavedPhysics = [this.#teleported(), this.space2D?.save() ?? null, in3D]
    if (this.#pendingRestore?.updated.length) saved.push(this.#pendingRestore.updated)
    return saved[0].length > 0 || saved[1] || saved[2] ? saved : undefined
  }

  /**
   * Hashes only which contacts have been reported. A difference in the rest of the state soon shows in the components.
   */
  hash(): unknown {
    const in3D = this.#pendingRestore?.saved[0] ?? this.space3D?.saveContacts() ?? []
    const told = toldPairs([...(this.space2D?.saveContacts() ?? []), ...in3D])
    return told.length > 0 ? told : undefined
  }

  restore(saved: SavedPhysics | undefined, context: RestoreContext): void {
    const { world, colliders, space3D } = this
    const [teleported, in2D, in3D, updatedBefore = []] = saved ?? [[], null, null]
    const updated = [...new Set([...updatedBefore, ...context.updated])].sort(byAge)
    this.presentation?.noteRestore()
    this.#dropPendingRestore()
    space3D?.requestModels()
    const waits = in3D !== null && (!space3D || space3D.isLoading)
    if (waits) space3D?.check(in3D)
    if (space3D && !waits) space3D.restore(in3D)
    else colliders.restore()
    if (in2D) this.space2D ??= new Space2D(this)
    this.space2D?.restore(in2D)
    if (in2D?.[3] || this.space2D?.shapes.rigidCount) this.requestDynamics2D()
    else if (this.space2D?.hasDynamics) {
      // The saved world had yet to load Rapier, and a first rigid body must wait for it here as it would have there.
      this.space2D.stopDynamics()
      this.wantsDynamics2D = false
    }
    colliders.forgetChanges()
    for (const entity of teleported) if (world.isAlive(entity)) world.teleported.add(world.entities.indexOf(entity))
    this.#followUpdate(updated)
    if (waits) {
      const written = world.changes(this.definitions.RigidBody)
      // Only the writes from now on count.
      written.take()
      this.#pendingRestore = { saved: in3D, updated, written }
      this.request3D()
    } else if (space3D && !in3D && !colliders.placed.some((collider) => collider?.space === space3D)) {
      // The saved world had yet to load Rapier, and a first collider must wait for it here as it would have there.
      space3D.dispose()
      this.space3D = undefined
      this.wants3D = false
    }
  }

  /** Ends a restore that had to wait, once everything has loaded. With `isUrgent`, it makes do with what has loaded. */
  finishRestore(isUrgent: boolean = false): void {
    const { world, space3D } = this
    if (!this.#pendingRestore || (!isUrgent && (!space3D || space3D.isLoading))) return
    const { saved, updated } = this.#pendingRestore
    const written = this.#pendingRestore.written.take()
    this.#dropPendingRestore()
    try {
      space3D?.restore(saved, written)
    } catch (cause) {
      space3D!.restore([saved[0], null])
      const message = `The 3D physics of this save is damaged, so its bodies start afresh. Use another copy.`
      world.report(new PlaysetError('SAVE_CORRUPT', message, { cause }))
    }
    this.#followUpdate(updated)
  }

  override dispose(): void {
    this.#stopObserving()
    this.#dropPendingRestore()
    this.presentation?.dispose()
    super.dispose()
  }

  /** It always holds the clock, even where Rapier is already loaded, so that every run sees the same ticks. */
  protected start3D(): void {
    const loaded = load3D().then((createSpace3D) => {
      if (this.world.disposed) return
      this.space3D = createSpace3D(this)
      if (this.#pendingRestore) this.finishRestore()
      else this.colliders.retry()
    })
    this.world.hold(loaded, 'Rapier')
  }

  /** Like `start3D`, it always holds the clock. */
  protected startDynamics2D(): void {
    const { world } = this
    const loaded = load2D().then((create) => {
      if (world.disposed) return
      try {
        this.start2D().startDynamics(create)
      } catch (cause) {
        const message = `The 2D physics of this save is damaged, so its bodies start afresh. Use another copy.`
        world.report(new PlaysetError('SAVE_CORRUPT', message, { cause }))
      }
    })
    world.hold(loaded, 'Rapier')
  }

  /** Starts to load Rapier if an entity has a simulated 2D collider on a rigid body. */
  #prepareRigid2D(index: number): void {
    const { world, colliders, definitions } = this
    if (this.wantsDynamics2D || world.store(definitions.RigidBody).count === 0) return
    if (!this.#savedColliders.has(index) || !is2D(world.store(definitions.Collider).columns.shape[index])) return
    colliders.ancestry.reset()
    if (this.#savedRigids.has(colliders.ancestry.bodyOf(index))) this.requestDynamics2D()
  }

  /** Makes the colliders at and below entities follow their components, and not the save, as after a teleport. */
  #followUpdate(updated: readonly Entity[]): void {
    const { entities, teleported } = this.world
    const indices = updated.map((entity) => entities.indexOf(entity)).filter((index) => index >= 0)
    for (const index of indices) teleported.add(index)
    this.colliders.renew(indices)
  }

  #dropPendingRestore(): void {
    this.#pendingRestore?.written.dispose()
    this.#pendingRestore = undefined
  }

  /**
   * The teleported entities with a collider at or below them. A move of theirs before the next tick is part of the
   * jump.
   */
  #teleported(): Entity[] {
    const { teleported, entities, hierarchy } = this.world
    const found: Entity[] = []
    for (const top of teleported.items.subarray(0, teleported.size)) {
      let index = entities.at[top] > 0 ? top : -1
      while (index >= 0 && !this.colliders.placed[index]) index = hierarchy.nextInSubtree(index, top)
      if (index >= 0) found.push(entities.at[top])
    }
    return found.sort(byAge)
  }
}
