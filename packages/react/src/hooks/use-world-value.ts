import type { WorldInternals } from '#core'
import { useCallback, useInsertionEffect, useRef, useSyncExternalStore } from 'react'
import { Watchers } from './watchers.js'

/** Renders again when `read` gives another value. `read` must give the identical value while nothing changes. */
export function useWorldValue<Value>(world: WorldInternals, read: () => Value): Value {
  const committed = useRef<{ read: () => Value; value: Value }>(null)
  const subscribe = useCallback(
    (notify: () => void) => {
      const isStale = (): boolean => !Object.is(committed.current?.value, committed.current?.read())
      return world.service(Watchers).add({ isStale, notify })
    },
    [world],
  )
  const value = useSyncExternalStore(subscribe, read, read)
  useInsertionEffect(() => {
    committed.current = { read, value }
  })
  return value
}
