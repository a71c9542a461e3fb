import { EventQueue, type World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import type { PhysicsContext } from '../../shared/physics-context.js'
import type { Pairs2D } from '../pairs-2d.js'
import type { Shapes } from '../shapes.js'
import { CharacterForces } from './character-forces.js'
import { ContactFilter } from './contact-filter.js'
import { findJams } from './hinge-jams.js'
import { Joints2D } from './joints-2d.js'
import { RigidBodies2D } from './rigid-bodies-2d.js'
import { RigidImpacts } from './rigid-impacts.js'
import { RigidReader2D } from './rigid-reader-2d.js'
import { SolidShapes } from './solid-shapes.js'
import { SolvedPairs } from './solved-pairs.js'

/** One Rapier world, and all that Playset keeps of it. A restore or a fresh start replaces it as a whole. */
export class Simulation2D {
  readonly rigids: RigidBodies2D
  readonly reader: RigidReader2D
  readonly solids: SolidShapes
  readonly pairs: SolvedPairs
  readonly characters: CharacterForces
  readonly #impacts: RigidImpacts
  readonly #filter: ContactFilter
  readonly #joints: Joints2D
  readonly #events = new EventQueue(true)

  constructor(
    private readonly physics: PhysicsContext,
    readonly rapier: RapierWorld,
    shapes: Shapes,
    others: Pairs2D,
  ) {
    const rigids = new RigidBodies2D(physics, rapier, shapes.upAxis)
    this.rigids = rigids
    this.reader = new RigidReader2D(physics.world, rapier, rigids, shapes.upAxis)
    this.solids = new SolidShapes(rapier, shapes, rigids)
    this.#impacts = new RigidImpacts(physics, rapier, shapes, rigids)
    this.pairs = new SolvedPairs(physics, shapes, this.solids, others, this.#impacts)
    this.characters = new CharacterForces(physics, rapier, shapes, this.solids, rigids)
    this.#filter = new ContactFilter(physics, shapes, this.solids, this.pairs, rapier.lengthUnit)
    this.#joints = new Joints2D(rapier, rigids, this.reader, shapes.upAxis, (rigid, { position }) =>
      findJams(rapier, shapes, this.solids, rigid, { x: position.x, y: shapes.upAxis === 1 ? position.y : position.z }),
    )
  }

  get isAtRest(): boolean {
    return this.reader.awakeCount === 0 && this.rigids.changes.isEmpty
  }

  /** `changed` has the entity indices of the shapes that may differ from what Rapier has. */
  step(dt: number, changed: Iterable<number> | undefined): void {
    const { rapier } = this
    const { joints, colliders } = this.physics
    colliders.ancestry.reset()
    if (changed) this.solids.flush(changed)
    this.pairs.dropRemoved()
    this.rigids.applyChanges()
    this.characters.apply()
    joints?.beforeStep(this.#joints, dt)
    if (joints) this.#joints.followSliders(this.physics.world, joints.all)
    this.#filter.dt = dt
    this.#impacts.dt = dt
    rapier.timestep = dt
    rapier.physicsPipeline.step(
      rapier.gravity,
      rapier.integrationParameters,
      rapier.islands,
      rapier.broadPhase,
      rapier.narrowPhase,
      rapier.bodies,
      rapier.colliders,
      rapier.impulseJoints,
      rapier.multibodyJoints,
      rapier.ccdSolver,
      this.#events,
      this.#filter,
    )
    this.pairs.update(this.#events)
    this.reader.readBack()
    joints?.afterStep(this.#joints, dt)
  }

  dispose(): void {
    this.rigids.changes.dispose()
    this.#events.free()
    this.rapier.free()
  }
}
