// `playset/core` in Node, where bytes do not count and so every world can be saved.

import { Saving } from './save/saving.js'
import type { World, WorldOptions } from './world/world-api.js'
import { createWorld as createPlainWorld } from './world/world.js'

export * from './index.js'

/** Makes a world. A page, or a server, can hold any number. */
export function createWorld(options?: WorldOptions): World {
  const world = createPlainWorld(options)
  world.use(Saving)
  return world
}
