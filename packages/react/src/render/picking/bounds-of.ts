import type { Box3 } from 'three'
import type { Entity } from '#core'
import type { ViewInternals } from '../view/view-internals.js'
import type { View } from '../view/view.js'
import { addSurfaceBounds, forEachSceneSurface } from './surfaces.js'

/** Sets `out` to the world box of what was last drawn for an entity and its descendants. False if nothing was. */
export function boundsOf(view: View, entity: Entity, out: Box3): boolean {
  const { entities, hierarchy } = view.world
  out.makeEmpty()
  const top = entities.indexOf(entity)
  if (top < 0) return false
  const members = new Set<Entity>()
  for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) members.add(entities.at[index])
  const includes = (other: Entity): boolean => members.has(other)
  return addDrawn(out, view, includes, includes)
}

/** Sets `out` to the world box of all that was last drawn, the scene's own objects too. False if nothing was. */
export function boundsOfView(view: View, out: Box3): boolean {
  const isAlive = (entity: Entity): boolean => view.world.isAlive(entity)
  out.makeEmpty()
  return addDrawn(out, view, isAlive, (entity) => entity === 0 || isAlive(entity))
}

type Filter = (entity: Entity) => boolean

function addDrawn(out: Box3, view: View, inDrawers: Filter, inScene: Filter): boolean {
  for (const { drawer } of (view as ViewInternals).drawers.entries) drawer.bounds?.(out, inDrawers)
  forEachSceneSurface(view, (surface, entity) => {
    if (inScene(entity)) addSurfaceBounds(out, surface)
  })
  return !out.isEmpty()
}
