import type { World } from '#core'
import { useCallback, useSyncExternalStore } from 'react'
import { createListen } from '../../hosts/input/listen.js'
import { TouchInputs } from './touch-inputs.js'

const COARSE = '(pointer: coarse)'

/** Whether the main pointer is a finger, or the page has been touched. `false` on the server. */
export function useHasTouch(world: World): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const undo: (() => void)[] = []
      const listen = createListen(undo)
      listen(window, 'pointerdown', ({ pointerType }) => {
        if (pointerType !== 'touch') return
        world.service(TouchInputs).sawTouch = true
        onChange()
      })
      const query = window.matchMedia?.(COARSE)
      if (query) listen(query, 'change', onChange)
      return () => undo.forEach((step) => step())
    },
    [world],
  )
  const hasTouch = (): boolean => world.service(TouchInputs).sawTouch || !!window.matchMedia?.(COARSE).matches
  return useSyncExternalStore(subscribe, hasTouch, () => false)
}
