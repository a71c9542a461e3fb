import { byAge, type IndexSet } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Contact } from '../shared/contacts.js'
import type { Saved2D, SavedContact } from '../shared/saved-physics.js'
import { InvalidShape, type PlacedCollider, type Space } from '../shared/space.js'
import type { CreateDynamics2D, Dynamics2DApi } from './dynamics-api.js'
import type { Bounces } from './bounces.js'
import { Impacts2D } from './impacts-2d.js'
import { CharacterMover2D } from './move-and-slide-2d.js'
import { Pairs2D } from './pairs-2d.js'
import { Queries2D } from './queries-2d.js'
import { forgetMotions, restoreMotions, saveMotions } from './saved-motions.js'
import { Shapes } from './shapes.js'
import { shiftAreas } from './shift-areas.js'
import { TouchTest } from './touch-test.js'
import { KINEMATIC, RIGID } from './traits.js'

/** The rects, circles and polygons of a world, on its collision plane. */
export class Space2D extends Queries2D implements Space {
  readonly pairs: Pairs2D
  readonly impacts: Impacts2D
  readonly #bounces: Bounces
  readonly #mover: CharacterMover2D
  #dynamics: Dynamics2DApi | undefined
  /** What a restore has for the rigid bodies, while Rapier loads. */
  #awaited: unknown

  constructor(private readonly physics: PhysicsContext) {
    const shapes = new Shapes(physics)
    const touches = new TouchTest(shapes)
    super(shapes)
    this.#bounces = touches.bounces
    this.impacts = new Impacts2D(physics, shapes)
    this.pairs = new Pairs2D(shapes, touches, physics.colliders.layers, physics.contacts, this.impacts)
    this.#mover = new CharacterMover2D(physics, shapes, touches, this.impacts)
  }

  get isAtRest(): boolean {
    return (
      this.shapes.moved.size + this.shapes.renewed.size === 0 &&
      this.pairs.isAtRest &&
      this.#dynamics?.isAtRest !== false
    )
  }

  get hasDynamics(): boolean {
    return this.#dynamics !== undefined
  }

  /** What rigid bodies touch, areas aside. */
  get solvedContacts(): Contact[] {
    return this.#dynamics?.contacts ?? []
  }

  /** Call it once Rapier has loaded. It throws if a restore that has waited for it is damaged. */
  startDynamics(create: CreateDynamics2D): void {
    const awaited = this.#awaited
    this.#awaited = undefined
    this.#dynamics = create(this.physics, this.shapes, this.pairs)
    this.#mover.dynamics = this.#dynamics
    if (awaited) this.#dynamics.restore(awaited)
  }

  stopDynamics(): void {
    this.#dynamics?.dispose()
    this.#dynamics = undefined
    this.#mover.dynamics = undefined
  }

  startSweeps(): void {
    this.shapes.startSweeps()
    this.#dynamics?.startTick()
  }

  add(collider: PlacedCollider): void {
    this.shapes.add(collider)
  }

  move({ index }: PlacedCollider, onlyPosition: boolean): void {
    this.shapes.move(index, onlyPosition)
  }

  /** Handles the simplest of the moves in `changed`, and removes them from it. */
  shiftAreas(changed: IndexSet): void {
    const { shapes } = this
    if (shapes.isFollowingRapier && shapes.watcherCount === 0)
      shapes.behind.takeFrom(changed, shapes.worldX, shapes.worldY)
    if (changed.size > 0) shiftAreas(shapes, this.physics.world, changed)
  }

  remove({ index }: PlacedCollider): void {
    this.shapes.remove(index)
  }

  keep({ index }: PlacedCollider): boolean {
    try {
      if (!this.shapes.isInPlace(index)) this.shapes.move(index, false)
      return true
    } catch (thrown) {
      if (thrown instanceof InvalidShape) return false
      throw thrown
    }
  }

  saveContacts(): SavedContact[] {
    return this.pairs.save(this.solvedContacts)
  }

  save(): Saved2D | null {
    const { shapes, pairs } = this
    const passing = new Set(pairs.passing.map((index) => shapes.at[index]?.entity ?? 0))
    const motions = saveMotions(shapes, this.physics.world.entities)
    const saved: Saved2D = [this.saveContacts(), motions, [...passing].filter((entity) => entity > 0).sort(byAge)]
    const dynamics = this.#dynamics?.save() ?? this.#awaited
    if (dynamics) saved[3] = dynamics
    return dynamics || saved[0].length + saved[1].length + saved[2].length > 0 ? saved : null
  }

  /** Call it after the colliders have been restored. */
  restore(saved: Saved2D | null): void {
    const [contacts, motions, passing, dynamics] = saved ?? [[], [], []]
    const { shapes, pairs } = this
    shapes.behind.clear()
    forgetMotions(shapes)
    pairs.restore(contacts)
    shapes.endTick()
    restoreMotions(shapes, this.physics.world.entities, motions)
    pairs.passing.length = 0
    for (const entity of passing) {
      const index = this.physics.world.entities.indexOf(entity)
      if (index >= 0 && index < shapes.at.length) pairs.passing.push(index)
    }
    this.#awaited = this.#dynamics ? undefined : dynamics
    this.#dynamics?.restore(dynamics)
  }

  step(dt: number): void {
    const { world, colliders } = this.physics
    this.shapes.beginStep()
    const { indices } = world.query(this.physics.definitions.CharacterBody)
    this.#mover.dt = dt
    this.impacts.dt = dt
    this.#mover.carryRiders(indices, KINEMATIC)
    for (let i = 0; i < indices.length; i++) {
      // Report the move at once, so that the next character is blocked by where this one now is.
      if (this.#mover.move(indices[i])) colliders.noteMoved(indices[i])
    }
    colliders.sync()
    if (this.#dynamics) this.#stepDynamics(this.#dynamics, indices, dt)
    this.shapes.noteSweptAreas()
    this.#bounces.loosenShapes()
    this.pairs.update()
    this.#bounces.clear()
    this.shapes.endTick()
  }

  #stepDynamics(dynamics: Dynamics2DApi, characters: ArrayLike<number>, dt: number): void {
    const { shapes } = this
    const { colliders } = this.physics
    // A body that has just become rigid keeps the contacts that Rapier finds again.
    if (shapes.renewed.size > 0) this.pairs.dropRenewed()
    dynamics.step(dt)
    shapes.isFollowingRapier = true
    colliders.sync()
    shapes.isFollowingRapier = false
    if (characters.length === 0) return
    this.#mover.carryRiders(characters, RIGID)
    colliders.sync()
  }
}
