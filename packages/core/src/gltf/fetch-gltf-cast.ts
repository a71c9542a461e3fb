import type { WorldInternals } from '../world/world.js'

/** A chunk of its own, so that the list of chunks which glTF needs is no part of a game's first. */
export default async function fetchGltfCast(world: WorldInternals): Promise<void> {
  const { startGltfCast } = await import('./gltf-cast.js')
  startGltfCast(world)
}
