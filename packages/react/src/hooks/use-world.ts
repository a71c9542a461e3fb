import type { Input, World } from '#core'
import { withSaving } from '../save/saving.js'
import { usePlace } from '../world/place.js'

/** The enclosing game's world. */
export function useWorld(): World {
  return withSaving(usePlace('useWorld').world)
}

/** The enclosing game's input. */
export function useInput(): Input {
  return usePlace('useInput').world.input
}
