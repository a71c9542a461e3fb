import { closest } from './focus.js'
import type { Listen } from './listen.js'

/** How far a finger may move, in CSS pixels, and still have tapped. */
const TAP_SLOP = 16
/** How long after a tap a browser's own click for it may come, in milliseconds. */
const CLICK_DELAY = 500
const TOUCH_CONTROL = '[data-playset-touch]'

interface Finger {
  readonly target: Element
  readonly x: number
  readonly y: number
  /** Whether it is on the view or a touch control. */
  readonly isPlaying: boolean
  /** Whether a finger that plays has been down at the same time. */
  overlapsPlay: boolean
}

/** The lifts that have been turned into clicks, since every game on a page hears them. */
const clicked = /* @__PURE__ */ new WeakSet<Event>()

/**
 * Browsers send no click for a tap while another finger is down, so a thumb on the stick would disable every button. This
 * sends that click. It listens on the document, since the HUD of a `<Stage>` may be anywhere.
 */
export function clickOnExtraTaps(canvas: HTMLElement, listen: Listen): void {
  const document = canvas.ownerDocument
  const fingers = new Map<number, Finger>()
  let lastClickAt = -Infinity

  listen(document, 'pointerdown', (event, target) => {
    lastClickAt = -Infinity
    if (event.pointerType !== 'touch' || !target) return
    // The first finger of a touch clears any whose lift never arrived.
    if (event.isPrimary) fingers.clear()
    const isPlaying = target === canvas || closest(target, TOUCH_CONTROL) !== undefined
    const others = [...fingers.values()]
    for (const other of others) other.overlapsPlay ||= isPlaying
    const overlapsPlay = others.some((other) => other.isPlaying)
    fingers.set(event.pointerId, { target, x: event.clientX, y: event.clientY, isPlaying, overlapsPlay })
  })

  listen(document, 'pointercancel', ({ pointerId }) => void fingers.delete(pointerId))

  // It does not capture, so that the click follows the element's own `pointerup`.
  listen(
    document,
    'pointerup',
    (event) => {
      const { pointerId, clientX, clientY, screenX, screenY } = event
      const finger = fingers.get(pointerId)
      fingers.delete(pointerId)
      if (!finger?.overlapsPlay || finger.isPlaying || clicked.has(event)) return
      if (Math.hypot(clientX - finger.x, clientY - finger.y) > TAP_SLOP) return
      if (closest(finger.target, ':is(button,input,select,textarea):disabled')) return
      clicked.add(event)
      const where = { pointerId, pointerType: 'touch', clientX, clientY, screenX, screenY }
      const click = new PointerEvent('click', { ...where, bubbles: true, cancelable: true, composed: true, detail: 1 })
      finger.target.dispatchEvent(click)
      // Only now, since the click that a label passes on to its field is trusted too.
      lastClickAt = event.timeStamp
    },
    false,
  )

  // A browser that does send a click of its own must not press the button twice.
  listen(document, 'click', (event) => {
    if (!event.isTrusted || event.detail === 0 || event.timeStamp - lastClickAt > CLICK_DELAY) return
    lastClickAt = -Infinity
    event.preventDefault()
    event.stopPropagation()
  })
}
