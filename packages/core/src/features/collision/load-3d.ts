import type { PhysicsContext } from './shared/physics-context.js'
import type { Space3DApi } from './shared/space.js'

type CreateSpace3D = (physics: PhysicsContext) => Space3DApi

let loaded: CreateSpace3D | undefined

/** Loads Rapier and the code that wraps it. */
export async function load3D(): Promise<CreateSpace3D> {
  const { createSpace3D, startRapier } = await import('./3d/space-3d.js')
  await startRapier()
  loaded = createSpace3D
  return createSpace3D
}

/** What `load3D` has given to any world. The simulation must not ask, since the answer differs from run to run. */
export function loaded3D(): CreateSpace3D | undefined {
  return loaded
}
