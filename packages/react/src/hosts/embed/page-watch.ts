/** How far outside the viewport an embed starts to load. */
const NEAR_MARGIN = '300px'

/** What an embed has to know of the page round it. */
export interface PageState {
  /** Whether the box is in or close to the viewport. */
  readonly isNear: boolean
  /** Whether any of the box is in the viewport. */
  readonly isInSight: boolean
  readonly isTabHidden: boolean
  readonly prefersReducedMotion: boolean
}

/** Tells each part of the state once it is known, and whenever it changes. Gives a function that stops it. */
export function watchPage(box: Element, onChange: (change: Partial<PageState>) => void): () => void {
  const document = box.ownerDocument
  const motion = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)')
  const tell = (): void => onChange({ isTabHidden: document.hidden, prefersReducedMotion: motion?.matches ?? false })
  document.addEventListener('visibilitychange', tell)
  motion?.addEventListener('change', tell)
  tell()

  function watch(name: 'isNear' | 'isInSight', options?: object): IntersectionObserver | undefined {
    if (typeof IntersectionObserver === 'undefined') return undefined
    const observer = new IntersectionObserver(
      (entries) => onChange({ [name]: entries.at(-1)!.isIntersecting }),
      options,
    )
    observer.observe(box)
    return observer
  }
  const observers = [watch('isNear', { rootMargin: NEAR_MARGIN, scrollMargin: NEAR_MARGIN }), watch('isInSight')]

  return () => {
    document.removeEventListener('visibilitychange', tell)
    motion?.removeEventListener('change', tell)
    for (const observer of observers) observer?.disconnect()
  }
}
