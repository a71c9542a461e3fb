import { useCallback, useInsertionEffect, useRef, useSyncExternalStore } from 'react'
import type { World } from '#core'
import { Watchers } from './watchers.js'

/**
 * Renders again when `read` gives another value. It is asked after each change to the world or its files, and must give
 * the identical value while nothing changes. What it throws is thrown by a render.
 */
export function useWorldValue<Value>(world: World, read: () => Value): Value {
  const committed = useRef<{ read: () => Value; value: Value }>(null)
  const subscribe = useCallback(
    (notify: () => void) => {
      function isStale(): boolean {
        try {
          return !Object.is(committed.current?.value, committed.current?.read())
        } catch {
          // The render throws it again, where an error boundary gets it, unless the same change unmounts the component.
          return true
        }
      }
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
