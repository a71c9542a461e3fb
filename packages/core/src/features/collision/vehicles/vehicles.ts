import { byAge, PlaysetError, type Changes, type Component, type Entity, type SavedRows } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { is2D } from '../shared/space.js'
import { problemIn, type WheelValues } from './driving.js'
import type { VehicleBackEnd } from './vehicle-back-end.js'
import type { vehicleSchema, wheelSchema } from './vehicle-schema.js'
import { VehicleStep } from './vehicle-step.js'

/** The vehicles of one collision world. A step calls `update`, and the 3D space the other two round its solver. */
export class Vehicles {
  readonly #changes: readonly Changes[]
  readonly #vehicleRows: SavedRows
  readonly #wheelRows: SavedRows
  readonly #reported = new Set<string>()
  /** Those that are fit to drive, oldest first. Both lists last only for a step. */
  #valid: { entity: Entity; wheels: { entity: Entity; values: WheelValues }[] }[] = []
  #steps: VehicleStep[] = []

  constructor(
    private readonly physics: PhysicsContext,
    private readonly vehicle: Component<typeof vehicleSchema>,
    private readonly wheel: Component<typeof wheelSchema>,
  ) {
    this.#changes = [physics.world.changes(vehicle), physics.world.changes(wheel)]
    this.#vehicleRows = physics.rowsOf(vehicle)
    this.#wheelRows = physics.rowsOf(wheel)
  }

  get isAtRest(): boolean {
    return this.#changes.every(({ isEmpty }) => isEmpty)
  }

  update(): void {
    const { world, isPresentation } = this.physics
    for (const changes of this.#changes) changes.take()
    this.#valid = []
    for (const entity of world.query(this.wheel).entities) {
      if (world.has(world.parent(entity) ?? 0, this.vehicle) || isPresentation) continue
      this.#report(entity, 'Wheel', 'has no vehicle. Put its entity directly inside the one with the Vehicle.')
    }
    for (const entity of world.query(this.vehicle).entities.toSorted(byAge)) {
      if (entity < 0 !== isPresentation || !this.#vehicleRows.has(world.entities.indexOf(entity))) continue
      const wheels = this.#wheelsOf(entity)
      const problem = this.#problemOf(entity)
      if (problem) this.#report(entity, 'Vehicle', problem)
      else if (wheels.length > 0) this.#valid.push({ entity, wheels })
    }
  }

  beforeStep(backEnd: VehicleBackEnd, dt: number): void {
    const { world } = this.physics
    this.#steps = []
    for (const { entity, wheels } of this.#valid) {
      const chassis = backEnd.chassisOf(entity)
      if (!chassis) continue
      const step = new VehicleStep(world, entity, world.get(entity, this.vehicle), wheels)
      step.before(backEnd, chassis, dt)
      this.#steps.push(step)
    }
  }

  afterStep(backEnd: VehicleBackEnd, dt: number): void {
    backEnd.clearForces()
    for (const step of this.#steps) step.after(backEnd, dt)
  }

  dispose(): void {
    for (const changes of this.#changes) changes.dispose()
  }

  #problemOf(entity: Entity): string | undefined {
    const { world, colliders } = this.physics
    const body = colliders.bodyOf(entity)
    if (body?.kind !== 'rigid' || is2D(body.colliders[0].values.shape)) {
      return 'needs a RigidBody with a 3D Collider, such as a box. In 2D, join wheels to a body with hinges.'
    }
    if (!world.children(entity).some((child) => world.has(child, this.wheel))) {
      return 'has no wheels. Put entities with a Wheel directly inside it.'
    }
    return problemIn(world.get(entity, this.vehicle), ['maxSpeed', 'acceleration', 'maxSteer'])
  }

  #wheelsOf(vehicle: Entity): { entity: Entity; values: WheelValues }[] {
    const { world } = this.physics
    return world.children(vehicle).flatMap((entity) => {
      if (!this.#wheelRows.has(world.entities.indexOf(entity))) return []
      const values = world.get(entity, this.wheel)
      const problem =
        values.radius === 0
          ? 'has the radius 0. Give a number above 0.'
          : problemIn(values, ['radius', 'travel', 'frequency', 'damping', 'grip'])
      if (problem) this.#report(entity, 'Wheel', problem)
      return problem ? [] : { entity, values }
    })
  }

  /** All that have the same problem get one error. */
  #report(entity: Entity, component: string, problem: string): void {
    const { world } = this.physics
    if (this.#reported.has(problem)) return
    this.#reported.add(problem)
    world.report(
      new PlaysetError('INVALID_BODY', `The ${component} of ${world.describe(entity)} ${problem}`, { entity }),
    )
  }
}
