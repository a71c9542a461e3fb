import type { Input, World } from '#core'
import { usePlace } from '../world/place.js'

/** The enclosing game's world. */
export function useWorld(): World {
  return usePlace('useWorld').world
}

/** The enclosing game's input. */
export function useInput(): Input {
  return usePlace('useInput').world.input
}
