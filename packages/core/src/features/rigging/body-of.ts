import type { World } from '../../engine.js'
import { CharacterBody, RigidBody } from '../collision/index.js'

/** The index of the nearest entity at or above a model that moves by its velocity, or else the model's own. */
export function bodyOf(world: World, model: number): number {
  const characters = world.store(CharacterBody)
  const rigids = world.store(RigidBody)
  for (let above = model; above >= 0; above = world.hierarchy.parent(above)) {
    if (characters.has(above) || rigids.has(above)) return above
  }
  return model
}
