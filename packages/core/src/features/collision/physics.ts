import { byAge, PlaysetError, type Changes, type Entity, type Vec3, type World } from '../../engine.js'
import { Space2D } from './2d/space-2d.js'
import { Characters } from './shared/characters.js'
import { Colliders, type CollidersHost } from './shared/colliders.js'
import { ContactEvents } from './shared/contacts.js'
import type { Definitions, PhysicsContext } from './shared/physics-context.js'
import type { Saved3D, SavedPhysics } from './shared/saved-physics.js'
import { is2D, type PlacedCollider, type RayHit, type Space, type Space3DApi } from './shared/space.js'

/** The collision of one world: its colliders, the two spaces that they live in, and their events. */
export class WorldPhysics implements PhysicsContext, CollidersHost {
  readonly colliders: Colliders
  readonly characters: Characters
  readonly contacts: ContactEvents
  space2D: Space2D | undefined
  space3D: Space3DApi | undefined
  /** Called for each ray and shape cast, while the inspector draws them. */
  onCast: ((origin: Vec3, direction: Vec3, distance: number, hit: RayHit | undefined) => void) | undefined

  #wants3D = false
  /** The part of a restore that awaits Rapier or a model, and the rigid bodies that have been written since. */
  #pendingRestore: { readonly saved: Saved3D; readonly written: Changes } | undefined
  readonly #stopObserving: () => void

  constructor(
    readonly world: World,
    readonly definitions: Definitions,
  ) {
    this.colliders = new Colliders(world, definitions, this)
    this.characters = new Characters(world, this.colliders.layers, definitions.CharacterBody)
    this.contacts = new ContactEvents(world)
    this.#stopObserving = world.observe({ tickWillStart: () => this.#startTick() }, { name: 'playset/physics' })
  }

  /** Whether a step would change nothing, so that a host may sleep. */
  get isAtRest(): boolean {
    if (this.characters.store.count > 0 || this.colliders.hasChanges) return false
    return (!this.space2D || this.space2D.isAtRest) && (!this.space3D || this.space3D.isAtRest)
  }

  /** Starts to load Rapier or a model if an entity's collider needs it. The load holds the clock. */
  prepare(entity: Entity): void {
    const { world } = this
    const { shape } = world.store(this.definitions.Collider).columns
    if (!is2D(shape[world.entities.indexOf(entity)])) this.#load3D()
    this.space3D?.prepare(entity)
  }

  step(dt: number): void {
    this.colliders.sync()
    this.colliders.warnings?.check(this.characters)
    this.#checkCharacters(dt)
    this.space2D?.step(dt)
    this.space3D?.step(dt)
    this.colliders.reportProblems()
    this.contacts.emit()
  }

  spaceFor({ values }: PlacedCollider): Space | undefined {
    if (!is2D(values.shape)) {
      this.#load3D()
      return this.space3D
    }
    if (!this.space2D && this.#wants3D) warnOfMixing()
    this.space2D ??= new Space2D(this)
    return this.space2D
  }

  report(entity: Entity, problem: string, component: string = 'Collider'): void {
    const { world } = this
    const message = `The ${component} of ${world.describe(entity)} ${problem}`
    const error = new PlaysetError(component === 'Collider' ? 'INVALID_COLLIDER' : 'INVALID_BODY', message, { entity })
    world.reportOrThrow(error, 'playset/physics')
  }

  get isRestoring(): boolean {
    return this.#pendingRestore !== undefined
  }

  /** It reads the changes so far, as a query does, so saving does not alter a run. */
  save(): SavedPhysics | undefined {
    this.colliders.sync()
    const in3D = this.#pendingRestore?.saved ?? this.space3D?.save() ?? null
    const saved: SavedPhysics = [this.#teleported(), this.space2D?.save() ?? null, in3D]
    return saved[0].length > 0 || saved[1] || saved[2] ? saved : undefined
  }

  /**
   * Hashes only which contacts have been reported. A difference in the rest of the state soon shows in the components.
   */
  hash(): unknown {
    const in3D = this.#pendingRestore?.saved[0] ?? this.space3D?.saveContacts() ?? []
    const contacts = [...(this.space2D?.pairs.save() ?? []), ...in3D]
    return contacts.length > 0 ? contacts.map((contact) => contact.slice(0, 4)) : undefined
  }

  restore([teleported, in2D, in3D]: SavedPhysics = [[], null, null]): void {
    const { world, colliders, space3D } = this
    this.#dropPendingRestore()
    space3D?.requestModels()
    const waits = in3D !== null && (!space3D || space3D.isLoading)
    if (waits) space3D?.check(in3D)
    if (space3D && !waits) space3D.restore(in3D)
    else colliders.restore()
    if (in2D) this.space2D ??= new Space2D(this)
    this.space2D?.restore(in2D)
    colliders.forgetChanges()
    for (const entity of teleported) if (world.isAlive(entity)) world.teleported.add(world.entities.indexOf(entity))
    if (waits) {
      const written = world.changes(this.definitions.RigidBody)
      // Only the writes from now on count.
      written.take()
      this.#pendingRestore = { saved: in3D, written }
      this.#load3D()
    } else if (space3D && !in3D && !colliders.placed.some((collider) => collider?.space === space3D)) {
      // The saved world had yet to load Rapier, and a first collider must wait for it here as it would have there.
      space3D.dispose()
      this.space3D = undefined
      this.#wants3D = false
    }
  }

  /** Ends a restore that had to wait, once everything has loaded. With `isUrgent`, it makes do with what has loaded. */
  finishRestore(isUrgent: boolean = false): void {
    const { world, space3D } = this
    if (!this.#pendingRestore || (!isUrgent && (!space3D || space3D.isLoading))) return
    const { saved } = this.#pendingRestore
    const written = this.#pendingRestore.written.take()
    this.#dropPendingRestore()
    try {
      space3D?.restore(saved, written)
    } catch (cause) {
      space3D!.restore([saved[0], null])
      const message = `The 3D physics of this save is damaged, so its bodies start afresh. Use another copy.`
      world.report(new PlaysetError('SAVE_CORRUPT', message, { cause }))
    }
  }

  dispose(): void {
    this.#stopObserving()
    this.#dropPendingRestore()
    this.colliders.dispose()
    this.space3D?.dispose()
    this.space3D = undefined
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

  /** Makes what was spawned or teleported since the last step start this tick's sweep from where it is now. */
  #startTick(): void {
    this.finishRestore(true)
    this.colliders.sync()
    this.space2D?.startSweeps()
    this.space3D?.startSweeps()
  }

  /** Reports and zeroes velocities that are not finite, and moves the characters that have no collider to stop them. */
  #checkCharacters(dt: number): void {
    const { world, characters } = this
    const { x, y, z } = characters.columns.velocity
    const { indices } = world.query(this.definitions.CharacterBody)
    for (let n = 0; n < indices.length; n++) {
      const index = indices[n]
      if (!Number.isFinite(x[index] + y[index] + z[index])) {
        const problem = `had the velocity (${x[index]}, ${y[index]}, ${z[index]}), and was stopped. Look for a division by zero.`
        this.report(world.entities.at[index], problem, 'CharacterBody')
        x[index] = y[index] = z[index] = 0
      }
      if (this.colliders.bodyAt(index) !== undefined) continue
      characters.clearContacts(index)
      characters.translate(index, x[index] * dt, y[index] * dt, z[index] * dt)
    }
  }

  /** It always holds the clock, even where Rapier is already loaded, so that every run sees the same ticks. */
  #load3D(): void {
    if (this.#wants3D) return
    this.#wants3D = true
    if (this.space2D) warnOfMixing()
    const loaded = import('./3d/space-3d.js').then(async ({ createSpace3D }) => {
      const space = await createSpace3D(this)
      if (this.world.disposed) return space.dispose()
      this.space3D = space
      if (this.#pendingRestore) return this.finishRestore()
      this.colliders.retry()
    })
    this.world.hold(loaded, 'Rapier')
  }
}

function warnOfMixing(): void {
  console.warn(
    'Playset: this world has both 2D colliders (rect, circle, polygon) and 3D ones, which never meet. Use one kind.',
  )
}
