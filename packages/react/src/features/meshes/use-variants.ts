import { getVariants, type Target } from '#core'
import { useWorldFor, useWorldValue } from '../../engine.js'

/** The names that a target's `MeshRenderer` accepts as its `variant`. Empty until its model has loaded. */
export function useVariants(target: Target | null | undefined): readonly string[] {
  const world = useWorldFor('useVariants')
  return useWorldValue(world, () => getVariants(world, target))
}
