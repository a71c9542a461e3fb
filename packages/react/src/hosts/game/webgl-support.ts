import { useSyncExternalStore } from 'react'

const neverChanges = (): (() => void) => () => {}

/** Whether the browser has WebGL 2, though it may still refuse a context. `undefined` on the server and while hydrating. */
export function useSupportsWebGL(hasOwnRenderer?: boolean): boolean | undefined {
  return useSyncExternalStore(
    neverChanges,
    () => hasOwnRenderer || typeof WebGL2RenderingContext !== 'undefined',
    () => undefined,
  )
}
