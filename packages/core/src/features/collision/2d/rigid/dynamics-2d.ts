// 2D rigid bodies, on the deterministic build of Rapier. This folder loads with a world's first one.
//
// The quadtree keeps every 2D shape, and serves queries, areas and characters as ever. Rapier gets a copy of each solid
// shape, moves the rigid bodies, and reports what they hit.

import { init, World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import { IndexSet, type Entity } from '../../../../engine.js'
import { gravityOf } from '../../options.js'
import type { Contact } from '../../shared/contacts.js'
import type { PhysicsContext } from '../../shared/physics-context.js'
import { partOf } from '../../shared/vectors.js'
import type { Dynamics2DApi } from '../dynamics-api.js'
import type { Pairs2D } from '../pairs-2d.js'
import type { Shapes } from '../shapes.js'
import { RIGID } from '../traits.js'
import { guessScale } from './guess-scale.js'
import { restoreRapier, restoreSimulation, saveSimulation, type SavedSimulation } from './saved-simulation.js'
import { Simulation2D } from './simulation-2d.js'

/** The order is a file format. */
type SavedDynamics = [simulation: SavedSimulation | null, hadSceneStart: boolean, isSceneNew: boolean]

/** Rapier must start only once: a second start that overlaps the first would replace its memory. */
let started: Promise<void> | undefined

export function startRapier(): Promise<void> {
  started ??= init()
  return started
}

/** Call it once Rapier has started. */
export function createDynamics2D(physics: PhysicsContext, shapes: Shapes, pairs: Pairs2D): Dynamics2DApi {
  return new Dynamics2D(physics, shapes, pairs)
}

/**
 * Starts and ends the simulation. Rapier keeps traces of what it once held, so a scene that restarts gets a new one, and
 * then runs as it did the first time.
 */
class Dynamics2D implements Dynamics2DApi {
  #simulation: Simulation2D | undefined
  /** The entity indices of the shapes that may differ from what Rapier has. */
  readonly #changed: IndexSet
  /** A body that is spawned within a tick cannot wait for Rapier to load, so it never starts a simulation in that tick. */
  #mayStart = false
  /** Whether a scene has started since the simulation did, and since the last tick. */
  #hadSceneStart = false
  #isSceneNew = false
  readonly #stopObserving: () => void

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes,
    private readonly pairs: Pairs2D,
  ) {
    this.#changed = new IndexSet(physics.world.capacity)
    const sceneStarted = (): void => {
      this.#hadSceneStart = this.#simulation !== undefined
      this.#isSceneNew = this.#hadSceneStart
    }
    this.#stopObserving = physics.world.observe({ sceneStarted }, { name: 'playset/physics-2d-restarts' })
  }

  get isAtRest(): boolean {
    return this.#simulation ? this.#simulation.isAtRest && this.#changed.size === 0 : this.shapes.rigidCount === 0
  }

  get contacts(): Contact[] {
    return this.#simulation?.pairs.all.map(({ contact }) => contact) ?? []
  }

  startTick(): void {
    this.#mayStart = this.shapes.rigidCount > 0
    if (this.#simulation && this.#changed.size > 0 && this.#isSpent(this.#simulation)) this.#end()
    this.#isSceneNew = false
  }

  step(dt: number): void {
    const changed = this.#changed
    if (!this.#simulation && this.shapes.rigidCount > 0 && (this.#mayStart || this.physics.isPresentation)) {
      this.#start(new RapierWorld({ x: 0, y: 0 }), undefined)
    }
    this.#simulation?.step(dt, changed.size > 0 ? changed : undefined)
    changed.clear()
  }

  push(body: number, directionX: number, directionY: number, speed: number, dt: number): number {
    return this.#simulation?.characters.push(body, directionX, directionY, speed, dt) ?? 0
  }

  save(): SavedDynamics {
    return [this.#simulation ? saveSimulation(this.#simulation) : null, this.#hadSceneStart, this.#isSceneNew]
  }

  restore(details: unknown): void {
    const [saved, hadSceneStart, isSceneNew] = (details ?? [null]) as SavedDynamics
    this.#drop()
    // With a save of another version of Rapier, the bodies start afresh from their components.
    const rapier = saved && restoreRapier(saved)
    if (!rapier) return
    try {
      restoreSimulation(this.#start(rapier, rapier.lengthUnit), this.physics.world.entities, saved)
      this.#hadSceneStart = hadSceneStart
      this.#isSceneNew = isSceneNew
    } catch (thrown) {
      this.#drop()
      throw thrown
    }
  }

  dispose(): void {
    this.#stopObserving()
    this.#drop()
  }

  #start(rapier: RapierWorld, savedScale: number | undefined): Simulation2D {
    const { physics, shapes } = this
    const { world } = physics
    // The options are the game's, and no part of a save.
    rapier.lengthUnit = world.options.unitsPerMeter ?? savedScale ?? guessScale(world, shapes)
    const gravity = gravityOf(world.options, rapier.lengthUnit)
    rapier.gravity = { x: gravity.x, y: partOf(gravity, shapes.upAxis) }
    this.#simulation = new Simulation2D(physics, rapier, shapes, this.pairs)
    shapes.changedSolids = this.#changed
    for (let index = 0; index < world.entities.at.length; index++) this.#changed.add(index)
    return this.#simulation
  }

  /** Whether its level is over. A scene that is only laid over it, such as a menu, must not disturb its bodies. */
  #isSpent({ rigids, solids }: Simulation2D): boolean {
    const { colliders } = this.physics
    const { traits, bodies } = this.shapes
    const stays = (entity: Entity): boolean => colliders.bodyOf(entity)?.kind === 'rigid'
    for (const entity of rigids.byEntity.keys()) {
      if (!stays(entity)) continue
      if (!this.#isSceneNew || [...rigids.byEntity.keys()].every(stays)) return false
      return [...this.#changed].some((at) => this.shapes.has(at) && traits[at] & RIGID && !rigids.at(bodies[at]))
    }
    return this.#hadSceneStart || !solids.at.some((solid) => solid && solids.isCurrent(solid))
  }

  #end(): void {
    for (const contact of this.contacts) this.pairs.carry(contact)
    this.#drop()
  }

  #drop(): void {
    this.#simulation?.dispose()
    this.#simulation = undefined
    this.#hadSceneStart = false
    this.#isSceneNew = false
    this.shapes.changedSolids = undefined
    this.#changed.clear()
  }
}
