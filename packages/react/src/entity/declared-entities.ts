import { defineService, internalsOf, type Entity } from '#core'
import type { EntityHandle } from './entity-handle.js'

/** The handles of the entities that JSX declared, so that each hears when the world destroys its entity. */
export const DeclaredEntities = /* @__PURE__ */ defineService('playset/DeclaredEntities', {
  create(world) {
    const handles = new Map<Entity, EntityHandle>()
    internalsOf(world).onDestroyed.push((entity) => {
      const handle = handles.size > 0 ? handles.get(entity) : undefined
      if (handle && handles.delete(entity)) handle.noteDestroyed()
    })
    return handles
  },
})
