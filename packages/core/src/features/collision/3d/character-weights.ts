import type { RigidBody as RapierBody, World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import { scaled, type Vec3 } from '../../../engine.js'
import { MAX_MASS_RATIO } from '../shared/characters.js'
import { DOWN } from '../shared/vectors.js'
import { mobilityAt } from './inertia.js'
import type { Shape3D } from './shape-3d.js'
import type { SkippedPairs } from './skipped-pairs.js'

/** A load that changes by less than this share of the weight in a tick lets its floor sleep. */
const STEADY = 0.01

/** What a character puts on its floor. It is carried from tick to tick, and saved. */
export interface Load {
  /** The impulse of the last tick. */
  impulse: number
  /** How fast the character would sink if the floor gave way freely, in units per second. */
  sinking: number
}

/** A character that stands on a rigid body in this tick. */
export interface Rider {
  readonly own: readonly Shape3D[]
  readonly floor: Shape3D
  readonly point: Vec3
  readonly mass: number
  readonly load: Load
  /** Whether it has stepped over from another floor, and whether it has moved at all. */
  readonly hasStepped: boolean
  readonly hasMoved: boolean
}

/**
 * Lets characters weigh on the rigid bodies that they stand on. The whole weight at once would shoot a light plank away.
 * So in each tick the character falls on its floor in a collision without bounce: what gives way falls with it, and the
 * load on what holds grows to the whole weight.
 */
export class CharacterWeights {
  readonly #riders: Rider[] = []
  readonly #loaded: RapierBody[] = []

  constructor(
    private readonly rapier: RapierWorld,
    private readonly skipped: SkippedPairs,
  ) {}

  add(rider: Rider): void {
    this.#riders.push(rider)
  }

  /** Call it once Rapier has every change, just before it steps. */
  press(dt: number): void {
    const gain = Math.max(0, -this.rapier.gravity.y) * dt
    for (const rider of this.#riders) {
      const { own, floor, point, load, hasStepped, hasMoved } = rider
      const body = floor.rigid?.rapierBody
      if (!body || !floor.rapierCollider) continue
      // To Rapier a character cannot be moved, so it would hold down a floor that rises.
      for (const shape of own) this.skipped.skip(floor, shape)
      const mass = Math.min(rider.mass, body.mass() * MAX_MASS_RATIO)
      const mobility = mobilityAt(body, point, DOWN)
      const shared = 1 / (1 / mass + mobility)
      const floorSinking = -body.velocityAtPoint(point).y
      const wanted = shared * (load.sinking + gain - floorSinking)
      const impulse = Math.max(0, hasStepped ? Math.min(wanted, load.impulse + shared * gain) : wanted)
      const wakes = hasMoved || Math.abs(impulse - load.impulse) > mass * gain * STEADY
      load.impulse = impulse
      load.sinking = floorSinking + impulse * mobility
      // A force is spread over Rapier's substeps, as gravity is, where an impulse would make the body tremble.
      body.addForceAtPoint(scaled(DOWN, impulse / dt), point, wakes)
      this.#loaded.push(body)
    }
    this.#riders.length = 0
  }

  endStep(): void {
    for (const body of this.#loaded) {
      body.resetForces(false)
      body.resetTorques(false)
    }
    this.#loaded.length = 0
  }
}
