import { PlaysetError } from '#core'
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

export function noWebGLError(): PlaysetError {
  return new PlaysetError(
    'NO_WEBGL',
    'The game cannot be drawn, because this browser gives it no WebGL 2 context. Turn on hardware acceleration, or use another browser.',
  )
}
