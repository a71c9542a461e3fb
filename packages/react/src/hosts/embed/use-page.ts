import { useEffect, useState, useSyncExternalStore, type RefObject } from 'react'

/** How far outside the viewport an embed starts to load. */
const NEAR_MARGIN = '300px'
const REDUCED_MOTION = '(prefers-reduced-motion: reduce)'

function watchTab(notify: () => void): () => void {
  document.addEventListener('visibilitychange', notify)
  return () => document.removeEventListener('visibilitychange', notify)
}

function watchMotion(notify: () => void): () => void {
  const query = globalThis.matchMedia?.(REDUCED_MOTION)
  query?.addEventListener('change', notify)
  return () => query?.removeEventListener('change', notify)
}

const falseOnServer = (): boolean => false

export function useIsTabHidden(): boolean {
  return useSyncExternalStore(watchTab, () => document.hidden, falseOnServer)
}

export function usePrefersReducedMotion(): boolean {
  return useSyncExternalStore(
    watchMotion,
    () => globalThis.matchMedia?.(REDUCED_MOTION).matches ?? false,
    falseOnServer,
  )
}

/** Whether an element is in or close to the viewport, whether it ever was, and whether any of it is in sight. */
export function useVisibility(box: RefObject<Element | null>): {
  isNear: boolean
  wasNear: boolean
  isInSight: boolean
} {
  const [isNear, setIsNear] = useState(false)
  const [wasNear, setWasNear] = useState(false)
  const [isInSight, setIsInSight] = useState(false)
  if (isNear && !wasNear) setWasNear(true)

  useEffect(() => {
    if (typeof IntersectionObserver === 'undefined') return
    const watch = (set: (is: boolean) => void, options?: object): IntersectionObserver => {
      const observer = new IntersectionObserver((entries) => set(entries.at(-1)!.isIntersecting), options)
      observer.observe(box.current!)
      return observer
    }
    const observers = [watch(setIsNear, { rootMargin: NEAR_MARGIN, scrollMargin: NEAR_MARGIN }), watch(setIsInSight)]
    return () => observers.forEach((observer) => observer.disconnect())
  }, [box])

  return { isNear, wasNear, isInSight }
}
