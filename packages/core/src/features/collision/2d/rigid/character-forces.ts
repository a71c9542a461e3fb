import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import { cos, sin } from '../../../../engine.js'
import { MAX_MASS_RATIO, PUSH_FORCE } from '../../shared/characters.js'
import type { PhysicsContext } from '../../shared/physics-context.js'
import { Impacts2D } from '../impacts-2d.js'
import type { Shapes } from '../shapes.js'
import { byEntity, Pose2D, type Rigid2D } from './rapier-state.js'
import type { RigidBodies2D } from './rigid-bodies-2d.js'
import type { SolidShapes } from './solid-shapes.js'

/** In metres. A load that has shifted by less stays where it was, so that the body under it can sleep. */
const LEAST_SHIFT = 0.005

/** A change of a rigid body's velocity, on the collision plane. */
interface Push {
  readonly body: number
  readonly x: number
  readonly y: number
}

/**
 * What characters do to rigid bodies: they push them, and stand on them. A body carries a character as more mass at its
 * feet. As a force, that weight would hurl a light plank down much faster than the character could fall.
 */
export class CharacterForces {
  /** The bodies that have a `load`. */
  readonly loaded = new Set<Rigid2D>()
  #pushes: Push[] = []
  readonly #feet: Impacts2D
  readonly #pose = new Pose2D()

  constructor(
    private readonly physics: PhysicsContext,
    private readonly rapier: RapierWorld,
    private readonly shapes: Shapes,
    private readonly solids: SolidShapes,
    private readonly rigids: RigidBodies2D,
  ) {
    this.#feet = new Impacts2D(physics, shapes)
  }

  /** See `Dynamics2DApi.push`. The component keeps its velocity until the step, for the sake of this tick's events. */
  push(body: number, directionX: number, directionY: number, wanted: number, dt: number): number {
    const { velocity, mass } = this.rigids.values.columns
    const speed =
      velocity.x[body] * directionX + (this.shapes.upAxis === 1 ? velocity.y : velocity.z)[body] * directionY
    const gain = Math.min(wanted - speed, (PUSH_FORCE * this.rapier.lengthUnit * dt) / mass[body])
    if (gain > 0) this.#pushes.push({ body, x: directionX * gain, y: directionY * gain })
    return speed
  }

  /** Call it once Rapier has the bodies as they are now. */
  apply(): void {
    if (this.physics.characters.store.count + this.loaded.size > 0) this.#applyLoads()
    if (this.#pushes.length === 0) return
    for (const { body, x, y } of this.#pushes) {
      const rigid = this.rigids.at(body)
      const rapierBody = rigid && this.rapier.bodies.get(rigid.handle)
      rapierBody?.applyImpulse({ x: x * rapierBody.mass(), y: y * rapierBody.mass() }, true)
    }
    this.#pushes = []
  }

  #applyLoads(): void {
    const loads = this.#findLoads()
    if (loads === undefined && this.loaded.size === 0) return
    for (const rigid of [...new Set([...this.loaded, ...(loads?.keys() ?? [])])].sort(byEntity)) {
      const load = loads?.get(rigid) ?? { mass: 0, x: 0, y: 0 }
      if (load.mass > 0) load.mass = Math.min(load.mass, this.rigids.values.columns.mass[rigid.index] * MAX_MASS_RATIO)
      if (load.mass > 0) this.loaded.add(rigid)
      else this.loaded.delete(rigid)
      const shift = Math.abs(load.x - rigid.load.x) + Math.abs(load.y - rigid.load.y)
      if (rigid.isRemoved || (load.mass === rigid.load.mass && shift < LEAST_SHIFT * this.rapier.lengthUnit)) continue
      Object.assign(rigid.load, load)
      this.rigids.writeLoad(rigid)
    }
  }

  #findLoads(): Map<Rigid2D, Rigid2D['load']> | undefined {
    const { world, characters, colliders, definitions } = this.physics
    const { floor, floorNormal, mass } = characters.columns
    const { indices } = world.query(definitions.CharacterBody)
    const feet = this.#feet
    let loads: Map<Rigid2D, Rigid2D['load']> | undefined
    for (let i = 0; i < indices.length; i++) {
      const index = indices[i]
      const below = floor[index] === 0 ? -1 : world.entities.indexOf(floor[index])
      const rigid = below >= 0 ? this.solids.at.at(below)?.rigid : undefined
      const body = rigid && colliders.bodyAt(index)
      if (!rigid || body?.kind !== 'character' || !(mass[index] > 0 && mass[index] < Infinity)) continue
      const lowest = this.#lowestShape(body.colliders)
      if (lowest < 0) continue
      feet.normalX = floorNormal.x[index]
      feet.normalY = floorNormal.y[index]
      feet.findPoint(lowest, below, 0)
      const { x, y, angle } = this.rigids.poses.read(rigid.index, this.#pose)
      loads ??= new Map()
      const load = loads.get(rigid) ?? { mass: 0, x: 0, y: 0 }
      load.mass += mass[index]
      load.x += (((feet.x - x) * cos(angle) + (feet.y - y) * sin(angle) - load.x) * mass[index]) / load.mass
      load.y += (((feet.y - y) * cos(angle) - (feet.x - x) * sin(angle) - load.y) * mass[index]) / load.mass
      loads.set(rigid, load)
    }
    return loads
  }

  #lowestShape(colliders: readonly { readonly index: number }[]): number {
    const { tightBoxes } = this.shapes
    let lowest = -1
    for (const { index } of colliders) {
      if (this.shapes.has(index) && (lowest < 0 || tightBoxes[index * 4 + 1] < tightBoxes[lowest * 4 + 1]))
        lowest = index
    }
    return lowest
  }
}
