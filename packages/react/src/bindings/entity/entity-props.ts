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

/** Moves an entity from one object ref to another. A callback ref may set state, which is not allowed at this point. */
export function moveRef(entity: Entity, from: EntityProps['ref'], to: EntityProps['ref']): void {
  if (from === to || entity === 0) return
  // Where an `<Entity>` has moved in the tree, the ref already points at the new entity, and is left alone.
  if (typeof from === 'object' && from?.current === entity) from.current = null
  if (typeof to === 'object' && to) to.current = entity
}
