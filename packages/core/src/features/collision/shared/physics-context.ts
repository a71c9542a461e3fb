import type { Component, Entity, SavedRows, Service, World } from '../../../engine.js'
import type { areaSchema, characterSchema, rigidSchema } from './body-schemas.js'
import type { Characters } from './characters.js'
import type { colliderSchema } from './collider-schema.js'
import type { Colliders } from './colliders.js'
import type { ContactEvents } from './contacts.js'
import type { Vehicles } from '../vehicles/vehicles.js'
import type { Joints } from '../joints/joints.js'
import type { PendingTorques } from './pending-torques.js'

/** The definitions of `components.ts`, which imports the rest of collision and so cannot be imported by it. */
export interface Definitions {
  readonly Collider: Component<typeof colliderSchema>
  readonly StaticBody: Component
  readonly KinematicBody: Component
  readonly Area: Component<typeof areaSchema>
  readonly CharacterBody: Component<typeof characterSchema>
  readonly RigidBody: Component<typeof rigidSchema>
  readonly Torques: Service<PendingTorques>
}

/** What a back end may use of the physics that owns it. */
export interface PhysicsContext {
  readonly world: World
  readonly definitions: Definitions
  /** Whether this is the physics that is only for show. */
  readonly isPresentation: boolean
  /** The rows of a component that count here: the simulated ones, or for the presentation all. */
  rowsOf(component: Component): SavedRows
  readonly colliders: Colliders
  readonly characters: Characters
  readonly contacts: ContactEvents
  /** Set once the world has a `Joint`. */
  readonly joints: Joints | undefined
  /** Set once the world has a `Vehicle`. */
  readonly vehicles: Vehicles | undefined
  /** Whether a restore is waiting for Rapier or a model. */
  readonly isRestoring: boolean
  /** Ends such a restore if everything has loaded. */
  finishRestore(): void
  /** Reports an invalid value. `problem` completes "The Collider of entity 7 ...". */
  report(entity: Entity, problem: string, component?: 'Collider' | 'CharacterBody' | 'RigidBody'): void
}
