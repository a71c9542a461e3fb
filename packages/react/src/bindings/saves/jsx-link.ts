import { flushSync as flushScene } from '@react-three/fiber'
import type { World } from '#core'
import { PlayerScreen } from '#core/services/pointing/screen-sample.js'
import type { Jsx } from '#core/services/saves/declared.js'
import { isDomRendering, isSceneRendering } from '../peer-internals.js'
import type { ReactSync } from '../world/react-sync.js'
import { isAnySuspended } from './mounted-tree.js'
import { rebind, recreate } from './rebind.js'

/** What saves and restores need of a world's JSX. */
export function createJsxLink(world: World, sync: ReactSync): Jsx {
  /** False in a render, in an effect, and in what a flush calls, such as `onDestroy`. */
  const canCommit = (): boolean => !isSceneRendering() && !isDomRendering() && !sync.isFlushing

  /** A canvas mounts its scene some time after the DOM around it. `undefined` once it has. */
  function whenSceneMounts(): Promise<void> | undefined {
    const hasMounted = (): boolean => sync.mounted.size > 0 || world.service(PlayerScreen).source !== undefined
    if (!sync.isProvided || hasMounted()) return undefined
    return when(hasMounted)
  }

  function when(isMet: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const stop = sync.poll(() => {
        if (!isMet()) return
        stop()
        resolve()
      })
    })
  }

  return {
    mounted: sync.mounted,
    tree: () => sync.tree.tree,
    isSuspended: () => isAnySuspended(world),
    when,
    flush() {
      if (isSceneRendering()) return sync.updateOrder()
      // While react-dom renders, only the scene can commit.
      if (isDomRendering()) flushScene(() => {})
      else sync.flush()
      sync.updateOrder()
    },
    whenFree: (needsScene) =>
      (needsScene ? whenSceneMounts() : undefined) ?? (canCommit() ? undefined : Promise.resolve()),
    rebind: (entities) => rebind(world, sync, entities),
    recreate: (handles) => recreate(sync, new Set(handles)),
  }
}
