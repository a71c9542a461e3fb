import { _roots, context, createPortal, reconciler } from '@react-three/fiber'
import type { ReactNode } from 'react'
import type { Object3D } from 'three'
import { rootStoreOf } from '../../bindings/peer-internals.js'
import type { ViewInternals } from '../../render/view/view-internals.js'

const CONCURRENT_ROOT = 1

/**
 * Gives a function that renders fiber elements into an object of a view, or nothing where fiber is not its host. They
 * have a React root of their own on the canvas's store, since the inspector may stand outside the canvas.
 */
export function sceneRoot(view: ViewInternals, into: Object3D): ((children: ReactNode) => void) | undefined {
  const store = rootStoreOf(view.renderer.domElement)
  if (!store) return undefined
  const root = reconciler.createContainer(
    store,
    CONCURRENT_ROOT,
    null,
    false,
    null,
    '',
    report,
    report,
    report,
    () => {},
  )
  return (children) => {
    // Apart from the app's default controls, which drei's gizmo would switch on after each drag.
    const portal = createPortal(children, into, { controls: null })
    const tree = children && <context.Provider value={store}>{portal}</context.Provider>
    reconciler.updateContainer(tree, root, null, () => {})
  }
}

function report(error: unknown): void {
  reportError(error)
}
