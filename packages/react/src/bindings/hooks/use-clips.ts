import { getClips, type Target } from '#core'
import { usePlace } from '../world/place.js'
import { useWorldValue } from './use-world-value.js'

/** The names that a target's `Animator` accepts as its `clip`, the default first. Empty until its model has loaded. */
export function useClips(target: Target | null | undefined): readonly string[] {
  const { world } = usePlace('useClips')
  return useWorldValue(world, () => getClips(world, target))
}
