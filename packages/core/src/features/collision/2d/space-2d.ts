import { byAge, type IndexSet } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Saved2D } from '../shared/saved-physics.js'
import { InvalidShape, type PlacedCollider, type Space } from '../shared/space.js'
import type { Bounces } from './bounces.js'
import { Impacts2D } from './impacts-2d.js'
import { CharacterMover2D } from './move-and-slide-2d.js'
import { Pairs2D } from './pairs-2d.js'
import { Queries2D } from './queries-2d.js'
import { forgetMotions, restoreMotions, saveMotions } from './saved-motions.js'
import { Shapes } from './shapes.js'
import { shiftAreas } from './shift-areas.js'
import { TouchTest } from './touch-test.js'

/** The rects, circles and polygons of a world, on its collision plane. */
export class Space2D extends Queries2D implements Space {
  readonly pairs: Pairs2D
  readonly impacts: Impacts2D
  readonly #bounces: Bounces
  readonly #mover: CharacterMover2D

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
    return this.shapes.moved.size + this.shapes.renewed.size === 0 && this.pairs.isAtRest
  }

  startSweeps(): void {
    this.shapes.startSweeps()
  }

  add(collider: PlacedCollider): void {
    this.shapes.add(collider)
  }

  move({ index }: PlacedCollider, onlyPosition: boolean): void {
    this.shapes.move(index, onlyPosition)
  }

  /** Handles the simplest of the moves in `changed`, and removes them from it. */
  shiftAreas(changed: IndexSet): void {
    if (changed.size > 0) shiftAreas(this.shapes, this.physics.world, changed)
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

  save(): Saved2D | null {
    const { shapes, pairs } = this
    const passing = new Set(pairs.passing.map((index) => shapes.at[index]?.entity ?? 0))
    const motions = saveMotions(shapes, this.physics.world.entities)
    const saved: Saved2D = [pairs.save(), motions, [...passing].filter((entity) => entity > 0).sort(byAge)]
    return saved.some(({ length }) => length > 0) ? saved : null
  }

  /** Call it after the colliders have been restored. */
  restore(saved: Saved2D | null): void {
    const [contacts, motions, passing] = saved ?? [[], [], []]
    const { shapes, pairs } = this
    forgetMotions(shapes)
    pairs.restore(contacts)
    shapes.endTick()
    restoreMotions(shapes, this.physics.world.entities, motions)
    pairs.passing.length = 0
    for (const entity of passing) {
      const index = this.physics.world.entities.indexOf(entity)
      if (index >= 0 && index < shapes.at.length) pairs.passing.push(index)
    }
  }

  step(dt: number): void {
    const { world, colliders } = this.physics
    this.shapes.beginStep()
    const { indices } = world.query(this.physics.definitions.CharacterBody)
    this.#mover.dt = dt
    this.impacts.dt = dt
    this.#mover.carryRiders(indices)
    for (let i = 0; i < indices.length; i++) {
      // Report the move at once, so that the next character is blocked by where this one now is.
      if (this.#mover.move(indices[i])) colliders.noteMoved(indices[i])
    }
    colliders.sync()
    this.shapes.noteSweptAreas()
    this.#bounces.loosenShapes()
    this.pairs.update()
    this.#bounces.clear()
    this.shapes.endTick()
  }
}
