// All that Playset uses of React, react-dom and fiber beyond their documented APIs. Each use checks that what it needs is
// there, and otherwise throws `UNSUPPORTED_PEER`. These uses are the reason for the closed ranges of the peer versions.
//
// The ranges start where they do because React before 19.2 skips the insertion effects that clean up a hidden tree, and
// fiber before 9.8.1 does not free a view's renderer.

import { _roots, context, reconciler, type RenderCallback, type RootState, type RootStore } from '@react-three/fiber'
import { createElement, Suspense, type Component as ReactComponent, type Context, type ReactNode } from 'react'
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

/** An element in React's committed tree. */
export interface TreeNode {
  /** The component, or the context that it provides. */
  readonly type: unknown
  readonly key: string | null
  /** Its position among its parent's children, counting those that render nothing, such as `false`. */
  readonly index: number
}

interface ReactFiber extends TreeNode {
  readonly type: { readonly $$typeof?: symbol } | null
  readonly elementType: unknown
  /** React's number for the kind of element. */
  readonly tag: number
  readonly return: ReactFiber | null
  readonly child: ReactFiber | null
  readonly sibling: ReactFiber | null
  /** React keeps two fibers for an element, which take turns at being the committed one. */
  readonly alternate: ReactFiber | null
  readonly stateNode: { readonly current?: ReactFiber } | null
  readonly memoizedProps: { readonly value?: unknown }
  readonly memoizedState: unknown
}

/** What `walkTree` calls. */
export interface TreeVisitor {
  /** Gives whether to go on to the node's children. */
  readonly enter: (node: TreeNode) => boolean
  /** Follows the children of each node for which `enter` gave true. */
  readonly leave?: ((node: TreeNode) => void) | undefined
}

/** Visits all that is committed below a class component, depth first. It does not recurse, so any depth will do. */
export function walkTree(component: ReactComponent<object>, { enter, leave }: TreeVisitor): void {
  // A fiber's `return` may be the parent's other fiber, so the way back up is kept here.
  const ancestors: ReactFiber[] = []
  let fiber = committedFiberOf(component)?.child ?? null
  while (fiber || ancestors.length > 0) {
    if (!fiber) {
      const parent = ancestors.pop()!
      leave?.(parent)
      fiber = parent.sibling
    } else if (enter(fiber)) {
      ancestors.push(fiber)
      fiber = fiber.child
    } else {
      fiber = fiber.sibling
    }
  }
}

/** `undefined` until the component's first commit has ended. */
function committedFiberOf(component: ReactComponent<object>): ReactFiber | undefined {
  const own = Reflect.get(component, '_reactInternals') as ReactFiber | undefined
  if (typeof own?.index !== 'number') throw unsupportedPeer('react', 'tell where in the JSX an entity is')
  const path = [own]
  for (let above = own.return; above; above = above.return) path.push(above)
  // Only the root says which fiber is the committed one, so the path is followed down from there.
  let committed = path.pop()!.stateNode?.current
  for (const step of path.toReversed()) {
    let child = committed?.child
    while (child && child !== step && child !== step.alternate) child = child.sibling
    committed = child ?? undefined
  }
  return committed
}

/** The value that a node provides for a context, if it does. */
export function valueProvidedBy<Value>(node: TreeNode, provided: Context<Value>): Value | undefined {
  return node.type === provided ? ((node as ReactFiber).memoizedProps.value as Value) : undefined
}

/** A class component's node in the committed tree. `undefined` until its first commit has ended. */
export function committedNodeOf(component: ReactComponent<object>): TreeNode | undefined {
  return committedFiberOf(component)
}

export function firstChildOf(node: TreeNode): TreeNode | null {
  return (node as ReactFiber).child
}

export function nextSiblingOf(node: TreeNode): TreeNode | null {
  return (node as ReactFiber).sibling
}

/**
 * React has two nodes for an element that has rendered again, and reuses them by turns. All the children of one parent
 * take their turn together.
 */
export function otherNodeOf(node: TreeNode): TreeNode | null {
  return (node as ReactFiber).alternate
}

/** Whether one of the class components is above another in its React tree. */
export function isBelowAny(component: ReactComponent<object>, others: ReadonlySet<unknown>): boolean {
  const own = Reflect.get(component, '_reactInternals') as ReactFiber | undefined
  for (let above = own?.return; above; above = above.return) if (others.has(above.stateNode)) return true
  return false
}

/** How many elements are above a class component that is rendering. 0 on a server, which commits nothing. */
export function depthInTree(component: ReactComponent<object>): number {
  const own = Reflect.get(component, '_reactInternals') as ReactFiber | undefined
  let depth = 0
  for (let above = own?.return; above; above = above.return) depth++
  return depth
}

interface HookState {
  readonly memoizedState: unknown
  readonly next: HookState | null
}

/** The tags of a function component, a `forwardRef` and a `memo` of a plain function. */
const TAGS_WITH_HOOKS: readonly number[] = [0, 11, 15]

/** Gives what each of a node's hooks holds, in the order of their calls. That of a `useRef` is the ref. */
export function forEachHookState(node: TreeNode, visit: (state: unknown) => void): void {
  const { tag, memoizedState } = node as ReactFiber
  if (typeof tag !== 'number') throw unsupportedPeer('react', 'tell where in the JSX a hook is')
  if (!TAGS_WITH_HOOKS.includes(tag)) return
  for (let hook = memoizedState as HookState | null; hook; hook = hook.next) visit(hook.memoizedState)
}

/** What a node's hook at a position, from 0, has memoised, if that is a `useMemo`. */
export function memoisedAt(node: TreeNode, position: number): unknown {
  const { tag, memoizedState } = node as ReactFiber
  if (typeof tag !== 'number') throw unsupportedPeer('react', 'tell where in the JSX an entity is')
  let hook = TAGS_WITH_HOOKS.includes(tag) ? (memoizedState as HookState | null) : null
  for (let at = 0; hook && at < position; at++) hook = hook.next
  return Array.isArray(hook?.memoizedState) ? hook.memoizedState[0] : undefined
}

/** Whether Fast Refresh or React's developer tools are on the page. Both reach React through this global. */
export function isTreeWatched(): boolean {
  return '__REACT_DEVTOOLS_GLOBAL_HOOK__' in globalThis
}

/** Whether a node is a `<Suspense>` that shows its fallback. */
export function isSuspended(node: TreeNode): boolean {
  const { elementType, memoizedState } = node as ReactFiber
  return elementType === Suspense && memoizedState !== null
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
