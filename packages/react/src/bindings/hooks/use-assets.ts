import type { AssetStatus } from '#core'
import { usePlace } from '../world/place.js'
import { useWorldValue } from './use-world-value.js'

/** The progress and errors of the files that the game uses, for a loading screen. */
export function useAssets(): AssetStatus {
  const { world } = usePlace('useAssets')

  return useWorldValue(world, () => world.assets)
}
