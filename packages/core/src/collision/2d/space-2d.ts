import { CharacterBody } from '../bodies.js'
import type { WorldPhysics } from '../physics.js'
import type { PlacedCollider, Space } from '../space.js'
import { CharacterMover } from './move-and-slide.js'
import { Pairs } from './pairs.js'
import { Queries2D } from './queries-2d.js'
import { Shapes } from './shapes.js'
import { TouchTest } from './touch-test.js'

/** The rects, circles and polygons of a world, on its collision plane. */
export class Space2D extends Queries2D implements Space {
  readonly pairs: Pairs
  readonly #mover: CharacterMover

  constructor(private readonly physics: WorldPhysics) {
    const shapes = new Shapes(physics.world, physics.colliders.layers)
    const touches = new TouchTest(shapes)
    super(shapes)
    this.pairs = new Pairs(shapes, touches, physics.colliders.layers, physics.contacts)
    this.#mover = new CharacterMover(physics, shapes, touches)
  }

  get isAtRest(): boolean {
    return this.shapes.moved.size + this.shapes.renewed.size === 0 && !this.pairs.hasPassing
  }

  add(collider: PlacedCollider): void {
    this.shapes.add(collider)
  }

  move({ index }: PlacedCollider, onlyPosition: boolean): void {
    this.shapes.move(index, onlyPosition)
  }

  remove({ index }: PlacedCollider): void {
    this.shapes.remove(index)
  }

  step(dt: number): void {
    const { world, colliders } = this.physics
    this.shapes.beginStep()
    const { entities } = world.query(CharacterBody)
    this.#mover.carryRiders()
    for (let i = 0; i < entities.length; i++) {
      const body = colliders.bodyOf(entities[i])
      if (body?.kind !== 'character') continue
      this.#mover.move(body, dt)
      // At once, so that the next character is blocked by where this one now is.
      colliders.noteMoved(body.index)
    }
    colliders.sync()
    this.shapes.noteSweptAreas()
    this.pairs.update()
    this.shapes.endTick()
  }

  dispose(): void {}
}
