import { createListen } from '../../hosts/input/listen.js'

/** What a control does with the finger that holds it. */
export interface FingerHandler {
  /** Called when the finger lands, and as it moves. */
  hold(event: PointerEvent): void
  release(): void
}

/** Follows the fingers on an element, of which the first counts. Gives a function that lets go and stops. */
export function trackFinger(element: HTMLElement, handler: FingerHandler): () => void {
  const document = element.ownerDocument
  const undo: (() => void)[] = []
  const listen = createListen(undo)
  /** The latest event of each, oldest finger first. */
  const fingers = new Map<number, PointerEvent>()

  function follow(): void {
    const [first] = fingers.values()
    element.toggleAttribute('data-pressed', !!first)
    if (first) handler.hold(first)
    else handler.release()
  }
  function letGo(): void {
    fingers.clear()
    follow()
  }

  listen(element, 'pointerdown', (event) => {
    if (event.button) return
    fingers.set(event.pointerId, event)
    follow()
  })
  // On the document, so that a mouse, which is not captured as a finger is, may leave the control too.
  listen(document, 'pointermove', (event) => {
    if (!fingers.has(event.pointerId)) return
    fingers.set(event.pointerId, event)
    follow()
  })
  for (const type of ['pointerup', 'pointercancel'] as const) {
    listen(document, type, (event) => fingers.delete(event.pointerId) && follow())
  }
  listen(document.defaultView ?? window, 'blur', letGo, false)
  listen(document, 'visibilitychange', () => document.hidden && letGo())
  // `touch-action` stops neither the long-press menu nor iOS's magnifier and double-tap zoom.
  for (const type of ['touchstart', 'contextmenu', 'dragstart'] as const) {
    listen(element, type, (event) => event.cancelable && event.preventDefault())
  }

  return () => {
    for (const step of undo) step()
    letGo()
  }
}
