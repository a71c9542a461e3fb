import type { World } from '#core'
import { useCallback, useSyncExternalStore } from 'react'
import { TouchInputs } from './touch-inputs.js'

const COARSE = '(pointer: coarse)'

/** Whether the main pointer is a finger, or the page has been touched. `false` on the server. */
export function useHasTouch(world: World): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const listeners = new AbortController()
      const { signal } = listeners
      const noteTouch = ({ pointerType }: PointerEvent): void => {
        if (pointerType !== 'touch') return
        world.service(TouchInputs).sawTouch = true
        onChange()
      }
      window.addEventListener('pointerdown', noteTouch, { signal, capture: true })
      window.matchMedia?.(COARSE).addEventListener('change', onChange, { signal })
      return () => listeners.abort()
    },
    [world],
  )
  const hasTouch = (): boolean => world.service(TouchInputs).sawTouch || !!window.matchMedia?.(COARSE).matches
  return useSyncExternalStore(subscribe, hasTouch, () => false)
}
