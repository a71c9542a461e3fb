import type { Object3D, Scene } from 'three'
import type { View } from './view.js'

/** The three.js scene that a view is drawn in, also where the host has put the view into a fiber portal. */
export function sceneOf(view: View): Scene | undefined {
  let object: Object3D | null = view.scene
  while (object && !('isScene' in object)) object = object.parent
  return (object as Scene | null) ?? undefined
}
