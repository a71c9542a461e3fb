/** What a control does with the finger that holds it. */
export interface FingerHandler {
  /** Called when the finger lands, and as it moves. */
  hold(event: PointerEvent): void
  release(): void
}

/** Follows the fingers on an element, of which the oldest counts. Gives a function that releases it and stops. */
export function trackFinger(element: HTMLElement, handler: FingerHandler): () => void {
  const document = element.ownerDocument
  const page = document.defaultView ?? window
  /** The latest event of each finger, oldest finger first. */
  const fingers = new Map<number, PointerEvent>()

  function update(): void {
    const [first] = fingers.values()
    element.toggleAttribute('data-pressed', first !== undefined)
    if (first) handler.hold(first)
    else handler.release()
  }
  function press(event: PointerEvent): void {
    if (event.button) return
    fingers.set(event.pointerId, event)
    update()
  }
  function move(event: PointerEvent): void {
    if (!fingers.has(event.pointerId)) return
    fingers.set(event.pointerId, event)
    update()
  }
  function lift(event: PointerEvent): void {
    if (fingers.delete(event.pointerId)) update()
  }
  function liftAll(): void {
    fingers.clear()
    update()
  }
  function liftAllIfHidden(): void {
    if (document.hidden) liftAll()
  }

  const listeners = new AbortController()
  const { signal } = listeners
  // Listeners capture, so that nothing in the page can hide an event from them.
  const options = { signal, capture: true, passive: false }
  element.addEventListener('pointerdown', press, options)
  // These are on the document because a mouse, unlike a finger, stops sending events to an element that it has left.
  document.addEventListener('pointermove', move, options)
  document.addEventListener('pointerup', lift, options)
  document.addEventListener('pointercancel', lift, options)
  document.addEventListener('visibilitychange', liftAllIfHidden, options)
  // Capturing here would also hear each element's blur.
  page.addEventListener('blur', liftAll, { signal })
  // `touch-action` stops neither the long-press menu nor iOS's magnifier and double-tap zoom.
  for (const type of ['touchstart', 'contextmenu', 'dragstart']) element.addEventListener(type, preventDefault, options)

  return () => {
    listeners.abort()
    liftAll()
  }
}

function preventDefault(event: Event): void {
  if (event.cancelable) event.preventDefault()
}
