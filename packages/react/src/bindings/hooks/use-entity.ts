import { useInsertionEffect } from 'react'
import type { EntityRef } from '../entity/entity-handle.js'
import { useEntityHandle } from '../world/place.js'

/** A ref to the enclosing `<Entity>`. It is set before any effect runs, and is 0 during the first render. */
export function useEntity(): EntityRef {
  const handle = useEntityHandle('useEntity')
  useInsertionEffect(() => handle.ensure(), [handle])
  return (handle.ref ??= { current: handle.entity })
}
