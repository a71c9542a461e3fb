import { isLocked, placeOf } from './view-point.js'
import type { ViewPointer } from './view-pointer.js'

/** Movement, in CSS pixels, beyond which a press is no click. Fingers wobble more. */
export const MOUSE_SLOP = 4
const FINGER_SLOP = 10

const EVENTS = ['pointerdown', 'pointermove', 'pointerover', 'pointerout', 'pointerup', 'pointercancel'] as const

const grabs = /* @__PURE__ */ new WeakSet<Event>()

/** Whether a press is on an entity that can be dragged. It is then that entity's, and turns no camera. */
export function isGrab(press: Event): boolean {
  return grabs.has(press)
}

/** Tells `pointer` what the page's mouse, pen and fingers do on a canvas, until `signal` aborts. */
export function listenToPointer(canvas: HTMLCanvasElement, pointer: ViewPointer, signal: AbortSignal): void {
  /** The pointer whose press is followed. */
  let pressedId: number | undefined
  /** The fingers that are down on the view. Those on the HUD, as on a touch stick, do not count. */
  const fingers = new Set<number>()

  function press(event: PointerEvent): void {
    const isFinger = event.pointerType === 'touch'
    // A primary finger starts a gesture, so any finger that is still listed was lifted without an event.
    if (isFinger && event.isPrimary) fingers.clear()
    if (isFinger) fingers.add(event.pointerId)
    pointer.release(undefined)
    // A second finger makes a pinch of the first one's press.
    pressedId = event.button === 0 && (!isFinger || fingers.size === 1) ? event.pointerId : undefined
    if (pressedId === undefined) return
    const slop = event.pointerType === 'mouse' ? MOUSE_SLOP : FINGER_SLOP
    if (pointer.press(placeOf(event, canvas), slop, !isLocked(canvas))) grabs.add(event)
  }

  function hear(event: PointerEvent): void {
    const { type, pointerId } = event
    const isLeaving = type === 'pointerout' || type === 'pointercancel'
    // The canvas and its wrappers are the view; all else in the box is HUD.
    const isOnView = !isLeaving && (event.composedPath()[0] as Node).contains(canvas)
    if (event.pointerType !== 'touch') pointer.hover(isOnView ? followPage(event) : undefined)
    if (type === 'pointerdown' && isOnView) press(event)
    if (type === 'pointermove' && pointerId === pressedId) pointer.move(placeOf(event, canvas))
    if (type !== 'pointerup' && type !== 'pointercancel') return
    fingers.delete(pointerId)
    if (pointerId !== pressedId) return
    pressedId = undefined
    pointer.release(type === 'pointerup' ? placeOf(event, canvas) : undefined)
  }

  /** Works the place out anew each time, since the page may scroll under a mouse that rests. */
  const followPage = (event: PointerEvent) => () => placeOf(event, canvas)

  const options = { capture: true, signal }
  for (const type of EVENTS) canvas.ownerDocument.addEventListener(type, hear, options)
  // This keeps the press from other libraries' camera controls, which listen on the canvas or round it.
  canvas.addEventListener('pointerdown', (event) => isGrab(event) && event.stopPropagation(), options)
}
