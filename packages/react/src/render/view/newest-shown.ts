import { byAge, type Entity, type Query } from '#core'
import type { View } from './view.js'

/** The newest entity of a query that is not hidden, or 0. It is for components of which only one can count, as a sky. */
export function newestShown({ poses }: View, { entities, indices }: Query): Entity {
  let newest = 0
  for (let i = 0; i < entities.length; i++) {
    if (!poses.isAbsent(indices[i]) && (newest === 0 || byAge(entities[i], newest) > 0)) newest = entities[i]
  }
  return newest
}
