import { useInsertionEffect } from 'react'
import type { EntityRef } from '../entity/entity-handle.js'
import { useEntityHandle, usePlace } from '../world/place.js'

/** A ref to the enclosing `<Entity>`. It is set before any effect runs, and is 0 during the first render. */
export function useEntity(): EntityRef {
  const handle = useEntityHandle('useEntity')
  useInsertionEffect(() => handle.ensure(), [handle])
  return (handle.ref ??= { current: handle.entity })
}

/**
 * Like `useEntity`, for a tag that can also stand alone: `undefined` where there is no `<Entity>` around it. The ref is 0
 * until the entity is made, which this hook does not bring forward. Outside a game, the error names `user`.
 */
export function useOptionalEntity(user: string): EntityRef | undefined {
  const handle = usePlace(user).entity
  if (!handle) return undefined
  handle.ref ??= { current: handle.entity }
  return handle.ref
}
