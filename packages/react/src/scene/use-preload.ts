import { Assets, bytesAsset, extensionOf, md2Asset, type AssetType, type WorldInternals } from '#core'
import { useInsertionEffect, useMemo } from 'react'
import { useWorldValue } from '../hooks/use-world-value.js'
import { modelAsset } from '../mesh/model-asset.js'
import { Sync } from '../world/react-sync.js'

/** A model is parsed, and brings the files that it names. Anything else is kept as bytes, which its own loader then finds. */
function assetTypeOf(url: string): AssetType<unknown> {
  const extension = extensionOf(url)
  return /^(obj|glb|gltf)$/.test(extension) ? modelAsset : extension === 'md2' ? md2Asset : bytesAsset
}

/** Keeps files loaded while mounted, and says whether the first list has loaded or failed. Holds the clock until then. */
export function usePreload(world: WorldInternals, urls: readonly string[] = []): boolean {
  const list = JSON.stringify(urls)
  const state = useMemo(() => ({ world, isReady: false }), [world])
  useInsertionEffect(() => {
    const assets = world.service(Assets)
    const leases = (JSON.parse(list) as string[]).map((url) => assets.acquire(assetTypeOf(url), url))
    const finish = (): void => {
      state.isReady = true
      world.changeCount++
    }
    let unmounted: (() => void) | undefined
    if (leases.every((lease) => lease.isSettled)) {
      finish()
    } else if (!state.isReady) {
      const loaded = Promise.all(leases.map((lease) => lease.settled)).then(() => {
        if (!unmounted) return
        finish()
        // Inside the hold, so that no tick runs between the load and the level's first commit.
        world.service(Sync).flush()
      })
      world.hold(Promise.race([loaded, new Promise<void>((resolve) => (unmounted = resolve))]), `the scene's ${list}`)
    }
    return () => {
      unmounted?.()
      unmounted = undefined
      for (const lease of leases) lease.release()
    }
  }, [world, list, state])
  return useWorldValue(world, () => state.isReady || urls.length === 0)
}
