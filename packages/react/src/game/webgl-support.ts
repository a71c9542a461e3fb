import { PlaysetError } from '#core'
import { useSyncExternalStore } from 'react'

const neverChanges = (): (() => void) => () => {}

/** Whether the browser knows WebGL 2, though it may yet refuse a context. `undefined` on the server and while hydrating. */
export function useKnowsWebGL(): boolean | undefined {
  return useSyncExternalStore(
    neverChanges,
    () => typeof WebGL2RenderingContext !== 'undefined',
    () => undefined,
  )
}

export function noWebGLError(): PlaysetError {
  const message = 'This browser gives no WebGL 2, so the fallback is shown. Turn on hardware acceleration.'
  return new PlaysetError('NO_WEBGL', message)
}
