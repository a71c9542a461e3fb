import { checkCollisionOptions } from './features/collision/options.js'
import type { World, WorldOptions } from './kernel/world/world-api.js'
import { SavingWorld } from './services/saves/saving-world.js'

/** Makes a world. A page, or a server, can hold any number. */
export function createWorld(options: WorldOptions = {}): World {
  return new SavingWorld(options, checkCollisionOptions(options))
}
