import type { Entity, World } from '#core'
import type { Declared } from '#core/services/saves/declared.js'
import { Hidden } from '../../render/view/hidden.js'
import type { EntityHandle } from '../entity/entity-handle.js'
import { moveRef } from '../entity/entity-props.js'
import type { ReactSync } from '../world/react-sync.js'

/** Makes each mounted `<Entity>` stand for its entity in a restored world. See `Jsx.rebind`. */
export function rebind(world: World, sync: ReactSync, entities: ReadonlyMap<Declared, Entity | undefined>): void {
  for (const entity of sync.declared.keys()) if (entity > 0) sync.declared.delete(entity)
  // The handles that had no entity, and have one again.
  const returned = new Set<EntityHandle | undefined>()
  for (const handle of sync.mounted) {
    const wasLeftOut = handle.entity === 0 && !handle.isDestroyed
    if (handle.lent) handle.index = world.entities.indexOf(handle.entity)
    else if (entities.has(handle) && adopt(handle, entities.get(handle))) sync.defer(handle.render)
    else if (returned.has(handle.parent) && handle.entity < 0 && !handle.isAlive) remake(handle, sync)
    if (!wasLeftOut || !handle.isAlive) continue
    // It stayed mounted while an earlier save had no entity for it, so no commit will put its presentation tags back.
    returned.add(handle)
    const lost = handle.tags.filter(({ component }) => component.options.presentation)
    sync.defer(() => lost.forEach((tag) => handle.isAlive && handle.tags.includes(tag) && tag.attach()))
  }
  sync.declared.delete(0)
}

/** See `Jsx.recreate`. The presentation-only entities inside them are made again too. */
export function recreate(sync: ReactSync, handles: Set<Declared | undefined>): void {
  if (handles.size === 0) return
  for (const handle of sync.mounted) {
    if (!handle.lent && handle.entity < 0 && handles.has(handle.parent)) handles.add(handle)
    if (handles.has(handle)) remake(handle, sync)
  }
}

/** Makes the next commit of an `<Entity>` like its first. */
function remake(handle: EntityHandle, sync: ReactSync): void {
  handle.reset()
  sync.defer(handle.render)
  sync.defer(() => sync.defer(() => handle.setHidden(handle.isHidden)))
}

/** Gives a handle its saved entity, and says whether it has to render again. */
function adopt(handle: EntityHandle, saved: Entity | undefined): boolean {
  const previous = handle.entity
  const entity = saved ?? 0
  const isDestroyed = saved === undefined ? handle.isDestroyed : saved === 0
  handle.bindTo(entity)
  if (entity === previous && isDestroyed === handle.isDestroyed) return false
  handle.setDestroyed(isDestroyed)
  if (entity !== 0 && handle.isHidden) handle.world.add(entity, Hidden)
  moveRef(previous, handle.props?.ref, undefined)
  moveRef(entity, undefined, handle.props?.ref)
  for (const tag of handle.tags) {
    tag.disconnect()
    tag.connect()
  }
  return true
}
