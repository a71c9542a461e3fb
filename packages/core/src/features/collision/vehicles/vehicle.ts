// Vehicles whose wheels are rays. `vehicles.ts` finds them, `vehicle-step.ts` casts the rays, and `wheel-solver.ts` works
// out the forces. Rapier's own controller is not used: its snapshots leave it out, and it has to be tuned for each mass.

import {
  defineComponent,
  defineService,
  type Component,
  type EntityContext,
  type NoFields,
  type Service,
} from '../../../engine.js'
import { Physics, RigidBody, systems } from '../components.js'
import { vehicleHints, vehicleSchema, wheelHints, wheelSchema } from './vehicle-schema.js'
import { Vehicles } from './vehicles.js'

const WorldVehicles: Service<Vehicles> = /* @__PURE__ */ defineService('playset/Vehicles', {
  create(world) {
    const physics = world.service(Physics)
    physics.vehicles = new Vehicles(physics, Vehicle, Wheel)
    return physics.vehicles
  },
})

function addPart({ world, entity }: EntityContext): void {
  world.service(WorldVehicles)
  if (entity > 0) return
  const presentation = world.service(Physics).startPresentation()
  presentation.vehicles ??= new Vehicles(presentation, Vehicle, Wheel)
}

/** Drives its entity's 3D rigid body on the `Wheel`s of its children. It brings a `RigidBody` of 500 kg. */
export const Vehicle: Component<typeof vehicleSchema, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/Vehicle',
  vehicleSchema,
  {
    requires: [[RigidBody, { mass: 500, angularDamping: 0.5 }]],
    systems,
    services: [Physics, WorldVehicles],
    hints: vehicleHints,
    onAdd: addPart,
  },
)

/** A wheel of its parent's `Vehicle`. Physics steers, rolls and lifts its Transform, from the pose that the game gave it. */
export const Wheel: Component<typeof wheelSchema, NoFields> = /* @__PURE__ */ defineComponent(
  'playset/Wheel',
  wheelSchema,
  {
    systems,
    services: [Physics, WorldVehicles],
    hints: wheelHints,
    onAdd: addPart,
  },
)
