import { createPortal } from '@react-three/fiber'
import type { ReactNode } from 'react'
import type { Object3D } from 'three'
import { createExtraRoot, rootStoreOf } from '../../bindings/peer-internals.js'
import type { ViewInternals } from '../../render/view/view-internals.js'

/**
 * Returns a function that renders fiber elements into an object of a view, or `undefined` if fiber does not host the
 * view. The elements get a React root of their own, since the inspector may be mounted outside the canvas.
 */
export function sceneRoot(view: ViewInternals, into: Object3D): ((children: ReactNode) => void) | undefined {
  const store = rootStoreOf(view.renderer.domElement)
  if (!store) return undefined
  const render = createExtraRoot(store)
  // The portal hides the app's default controls, which drei's gizmo would otherwise switch on after each drag.
  return (children) => render(children && createPortal(children, into, { controls: null }))
}
