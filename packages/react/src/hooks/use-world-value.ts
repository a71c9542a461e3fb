import type { WorldInternals } from '#core'
import { useCallback, useSyncExternalStore } from 'react'
import { Sync } from '../world/react-sync.js'
import { useLatest } from './use-latest.js'

/** Renders again when `read` gives another value. `read` must give the identical value while nothing changes. */
export function useWorldValue<Value>(world: WorldInternals, read: () => Value): Value {
  const latestRead = useLatest(read)
  const subscribe = useCallback(
    (notify: () => void) => {
      let seen = latestRead.current()
      const watcher = { isStale: () => !Object.is(seen, (seen = latestRead.current())), notify }
      const { watchers } = world.service(Sync)
      watchers.add(watcher)
      return () => void watchers.delete(watcher)
    },
    [world, latestRead],
  )
  return useSyncExternalStore(subscribe, read, read)
}
