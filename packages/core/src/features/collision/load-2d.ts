import type { CreateDynamics2D } from './2d/dynamics-api.js'

let loaded: CreateDynamics2D | undefined

/** Loads the 2D build of Rapier and the code that wraps it. */
export async function load2D(): Promise<CreateDynamics2D> {
  const { createDynamics2D, startRapier } = await import('./2d/rigid/dynamics-2d.js')
  await startRapier()
  loaded = createDynamics2D
  return createDynamics2D
}

/** What `load2D` has given to any world. The simulation must not ask, since the answer differs from run to run. */
export function loaded2D(): CreateDynamics2D | undefined {
  return loaded
}
