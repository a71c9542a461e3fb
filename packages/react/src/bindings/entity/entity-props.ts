import type { Entity } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { EntityProps } from './entity.js'

/** Writes the name and groups where they differ from the previous props, so that what a system changed stays. */
export function writeLabels(
  world: WorldInternals,
  entity: Entity,
  previous: EntityProps | undefined,
  next: EntityProps,
): void {
  if (next.name !== previous?.name) world.setName(entity, next.name)
  if (next.groups === previous?.groups) return
  const before = previous?.groups ?? []
  const after = next.groups ?? []
  for (const group of before) if (!after.includes(group)) world.removeFromGroup(entity, group)
  for (const group of after) if (!before.includes(group)) world.addToGroup(entity, group)
}

/** Object refs only: a callback may set state, which this part of a commit may not. */
export function moveRef(entity: Entity, from: EntityProps['ref'], to: EntityProps['ref']): void {
  if (from === to || entity === 0) return
  // In a move between wrappers, the ref has already gone to the new entity.
  if (typeof from === 'object' && from?.current === entity) from.current = null
  if (typeof to === 'object' && to) to.current = entity
}
