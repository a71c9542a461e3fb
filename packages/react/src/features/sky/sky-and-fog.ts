import type { Color, Object3D, Scene } from 'three'
import { byAge, type Entity, type Query } from '#core'
import type { View } from '../../engine.js'

/** The colour at eye level of each view that has a sky, which its fog takes. */
export const horizons = /* @__PURE__ */ new WeakMap<View, Color>()

/** The newest entity of a query that is not hidden; 0 for none. */
export function newestShown({ poses }: View, { entities, indices }: Query): Entity {
  let newest = 0
  for (let i = 0; i < entities.length; i++) {
    if (!poses.isAbsent(indices[i]) && (newest === 0 || byAge(entities[i], newest) > 0)) newest = entities[i]
  }
  return newest
}

/** The three.js scene that a view is drawn in, also where the host has put the view into a fiber portal. */
export function sceneOf(view: View): Scene | undefined {
  let object: Object3D | null = view.scene
  while (object && !('isScene' in object)) object = object.parent
  return (object as Scene | null) ?? undefined
}
