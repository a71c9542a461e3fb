import type { EventType, HeardEvent, Schema } from '#core'
import { useInsertionEffect } from 'react'
import { listenInOrder } from '../world/listen-in-order.js'
import { usePlace } from '../world/place.js'
import { useLatest } from './use-latest.js'

/**
 * Calls `listener` with each event's fields and the `world`, for as long as the component is mounted. The latest
 * function runs. Listeners are called in the order of the JSX, as the systems of `useSystem` are.
 */
export function useEvent<S extends Schema>(type: EventType<S>, listener: (event: HeardEvent<S>) => void): void {
  const { world, entity: inside } = usePlace('useEvent')
  const latest = useLatest(listener)
  useInsertionEffect(() => {
    const name = latest.current.name || `${type.name} listener`
    const call = (event: HeardEvent<S>): void => latest.current(event)
    return listenInOrder(world, type, 0, { name, call, ref: latest, inside })
  }, [world, inside, type, latest])
}
