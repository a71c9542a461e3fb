import { PlaysetError } from '#core'
import { useSyncExternalStore } from 'react'

const neverChanges = (): (() => void) => () => {}

/** Whether the browser knows WebGL 2, though it may yet refuse a context. `undefined` on the server and while hydrating. */
export function useKnowsWebGL(hasOwnRenderer?: boolean): boolean | undefined {
  return useSyncExternalStore(
    neverChanges,
    () => hasOwnRenderer || typeof WebGL2RenderingContext !== 'undefined',
    () => undefined,
  )
}

export function noWebGLError(): PlaysetError {
  return new PlaysetError('NO_WEBGL', 'This browser gives no WebGL 2. Turn on hardware acceleration.')
}
