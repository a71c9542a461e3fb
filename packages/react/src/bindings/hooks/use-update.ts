import { useInsertionEffect } from 'react'
import { Updates, type EntityTick, type UpdateOptions } from '../entity/entity-updates.js'
import { useEntityHandle } from '../world/place.js'
import { useLatest } from './use-latest.js'

/**
 * Calls `update` each tick for the enclosing `<Entity>`, parents before children. The latest function runs. The
 * component that renders the `<Entity>` is not inside it, and uses its `onUpdate` prop instead.
 * Several of one entity run in the order of the JSX, as the systems of `useSystem` do, and then its `onUpdate`.
 */
export function useUpdate(update: (tick: EntityTick) => void, options: UpdateOptions = {}): void {
  const { whileFrozen = true } = options
  const handle = useEntityHandle('useUpdate', ' In the component that renders the entity, use <Entity onUpdate>.')
  const latest = useLatest(update)
  useInsertionEffect(() => {
    handle.ensure()
    return handle.world.service(Updates).addHook(handle, latest, whileFrozen)
  }, [handle, latest, whileFrozen])
}
