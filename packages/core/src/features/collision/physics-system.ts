import { Freeze, type ComponentOptions, type Tick } from '../../engine.js'
import { Physics } from './physics.js'

// Function declarations, which are ready whichever of these mutually importing modules is loaded first.

function stepPhysics({ world, dt }: Tick): void {
  if (!world.resource(Freeze).active) world.service(Physics).step(dt)
}

/** What the collider and every body bring. */
export function physicsSystems(): NonNullable<ComponentOptions['systems']> {
  return [[stepPhysics, { name: 'playset/physics', phase: 'physics' }]]
}
