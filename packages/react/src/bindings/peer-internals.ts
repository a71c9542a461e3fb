// All that Playset uses of React, react-dom and fiber beyond their documented APIs. Each use checks that what it needs is
// there, and otherwise throws `UNSUPPORTED_PEER`. These uses are the reason for the closed ranges of the peer versions.
//
// The ranges start where they do because React before 19.2 skips the insertion effects that clean up a hidden tree, and
// fiber before 9.8.1 does not free a view's renderer.

import { _roots, context, reconciler, type RenderCallback, type RootState, type RootStore } from '@react-three/fiber'
import { createElement, type Component as ReactComponent, type Context, type ReactNode } from 'react'
import * as ReactDom from 'react-dom'
import { PlaysetError } from '#core'

/** `need` completes the sentence "Playset cannot ...". */
function unsupportedPeer(library: string, need: string): PlaysetError {
  const fix = `Install a version in the range that playset's peerDependencies give for it.`
  return new PlaysetError('UNSUPPORTED_PEER', `With this version of ${library}, Playset cannot ${need}. ${fix}`)
}

/** Runs the scene's pending `useEffect`s now. fiber exports its reconciler, but the methods are React's own. */
export function flushSceneEffects(): void {
  if (typeof reconciler.flushPassiveEffects !== 'function') {
    throw unsupportedPeer('@react-three/fiber', 'commit React between ticks')
  }
  reconciler.flushPassiveEffects()
}

/** Whether fiber is in a render or an effect. */
export function isSceneRendering(): boolean {
  if (typeof reconciler.isAlreadyRendering !== 'function') {
    throw unsupportedPeer('@react-three/fiber', 'tell when it is safe to save or restore')
  }
  return reconciler.isAlreadyRendering()
}

interface DomInternals {
  readonly __DOM_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE?: { readonly d?: { f?: () => unknown } }
}

/** Whether react-dom is in a render or an effect. `flushSync` asks the same, but logs an error if so. */
export function isDomRendering(): boolean {
  const ask = (ReactDom as DomInternals).__DOM_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE?.d?.f
  if (typeof ask !== 'function') throw unsupportedPeer('react-dom', 'tell when it is safe to save or restore')
  // There is no answer where react-dom/client is not loaded, as in a worker.
  return ask() === true
}

interface ReactFiber {
  readonly type: { readonly $$typeof?: symbol } | null
  readonly return: ReactFiber | null
}

/** The contexts that are provided above a class component inside a game. React has no list of them but its tree. */
export function contextsAbove(component: ReactComponent<object>): Context<unknown>[] {
  const contexts = new Set<Context<unknown>>()
  const start = Reflect.get(component, '_reactInternals') as ReactFiber | undefined
  for (let fiber: ReactFiber | null | undefined = start; fiber; fiber = fiber.return) {
    if (fiber.type?.$$typeof === Symbol.for('react.context')) contexts.add(fiber.type as Context<unknown>)
  }
  // The world's own context is always there.
  if (contexts.size === 0) throw unsupportedPeer('react', 'carry contexts into a <Label>')
  return [...contexts]
}

/** The store of the fiber root that draws to a canvas, if there is one. */
export function rootStoreOf(canvas: HTMLCanvasElement): RootStore | undefined {
  if (!(_roots instanceof Map)) throw unsupportedPeer('@react-three/fiber', 'find the scene of a canvas')
  return _roots.get(canvas)?.store
}

const CONCURRENT_ROOT = 1

/**
 * Makes a second React root on the store of a fiber root, and returns a function that renders into it. fiber's own
 * `createRoot` allows only one root per canvas.
 */
export function createExtraRoot(store: RootStore): (children: ReactNode) => void {
  if (typeof reconciler.createContainer !== 'function' || typeof reconciler.updateContainer !== 'function') {
    throw unsupportedPeer('@react-three/fiber', "show the inspector's gizmo")
  }
  const report = (error: unknown): void => reportError(error)
  const ignore = (): void => {}
  const root = reconciler.createContainer(store, CONCURRENT_ROOT, null, false, null, '', report, report, report, ignore)
  return (children) => {
    const tree = children && createElement(context.Provider, { value: store }, children)
    reconciler.updateContainer(tree, root, null, ignore)
  }
}

/** fiber has one loop for all roots, and no public way to pause one root or to keep its errors from the others. */
function rootInternals(store: RootStore): RootState['internal'] {
  const { internal } = store.getState()
  if (typeof internal?.subscribe === 'function' && typeof internal.active === 'boolean') return internal
  throw unsupportedPeer('@react-three/fiber', 'run an <Embed>')
}

/** Catches what a root's `useFrame` callbacks throw. Call it before any of them mounts. */
export function guardFrames(store: RootStore, onThrow: (thrown: unknown) => void): void {
  const internal = rootInternals(store)
  const { subscribe } = internal
  internal.subscribe = (callback, priority, owner) => {
    const current: RenderCallback = (state, seconds, frame) => {
      try {
        callback.current(state, seconds, frame)
      } catch (thrown) {
        onThrow(thrown)
      }
    }
    return subscribe({ current }, priority, owner)
  }
}

/** A stopped root is passed over by fiber's loop, and cannot start it. */
export function setRootRunning(store: RootStore, isRunning: boolean): void {
  rootInternals(store).active = isRunning
}
