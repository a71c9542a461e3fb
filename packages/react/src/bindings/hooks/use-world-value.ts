import { useCallback, useInsertionEffect, useRef, useSyncExternalStore } from 'react'
import type { World } from '#core'
import { Watchers } from './watchers.js'

/**
 * Renders again when `read` gives another value. It is asked after each change to the world or its files, and must give
 * the identical value while nothing changes.
 */
export function useWorldValue<Value>(world: World, read: () => Value): Value {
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
