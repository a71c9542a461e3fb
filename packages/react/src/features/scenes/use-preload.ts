import { useInsertionEffect, useMemo } from 'react'
import { bytesAsset, extensionOf, md2Asset, type Asset, type AssetType, type World } from '#core'
import { flushReact, useWorldValue } from '../../engine.js'
import { modelAsset } from '../meshes/index.js'

/** A model is parsed, and brings the files that it names. Anything else is kept as bytes, which its own loader then finds. */
function assetTypeOf(url: string): AssetType<unknown> {
  const extension = extensionOf(url)
  return /^(obj|glb|gltf)$/.test(extension) ? modelAsset : extension === 'md2' ? md2Asset : bytesAsset
}

/** Keeps files loaded while mounted, and says whether the first list has loaded or failed. Holds the clock until then. */
export function usePreload(world: World, urls: readonly string[] = []): boolean {
  const list = JSON.stringify(urls)
  // Once ready, a scene stays so, even if its list changes.
  const state = useMemo(() => ({ world, isReady: false, files: undefined as Asset<unknown>[] | undefined }), [world])

  useInsertionEffect(() => {
    const files = (JSON.parse(list) as string[]).map((url) => world.load(assetTypeOf(url), url))
    state.files = files
    let endHold: (() => void) | undefined
    if (!state.isReady && !files.every((file) => file.isSettled)) {
      const unmounted = new Promise<void>((resolve) => (endHold = resolve))
      // The commit is inside the hold, so that no tick runs between the load and the level's first commit.
      const committed = Promise.all(files.map((file) => file.settled)).then(() => endHold && flushReact(world))
      world.hold(Promise.race([committed, unmounted]), `the scene's ${list}`)
    }
    return () => {
      endHold?.()
      endHold = undefined
      for (const file of files) file.release()
    }
  }, [world, list, state])

  return useWorldValue(world, () => {
    state.isReady ||= state.files?.every((file) => file.isSettled) ?? false
    return state.isReady || urls.length === 0
  })
}
