import type { Input, World } from '#core'
import { usePlace } from '../world/place.js'

/** The enclosing game's world. */
export function useWorld(): World {
  return usePlace('useWorld').world
}

/** Like `useWorld`, for a component or hook of your own. Outside a game, the error names `user`, such as `'<Minimap>'`. */
export function useWorldFor(user: string): World {
  return usePlace(user).world
}

/** The enclosing game's input. */
export function useInput(): Input {
  return usePlace('useInput').world.input
}
