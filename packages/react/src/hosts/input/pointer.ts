import { isUsed, movePointer, setPointerButton, setPointerLocked, turnWheel } from '#core/kernel/input/devices.js'
import type { InputHub } from '#core/kernel/input/input-hub.js'
import { isGrab } from '../../bindings/pointing/pointer-listener.js'
import { gameOf, isField } from './focus.js'
import type { Listen } from './listen.js'

/** In the order of the bits of `PointerEvent.buttons`. */
const BUTTONS = ['MouseLeft', 'MouseRight', 'MouseMiddle']
const PIXELS_PER_LINE = 16

/** How far a wheel event scrolls down, in CSS pixels. A page is the height of the canvas. */
export function wheelPixels({ deltaY, deltaMode }: WheelEvent, canvas: HTMLElement): number {
  if (deltaMode === WheelEvent.DOM_DELTA_LINE) return deltaY * PIXELS_PER_LINE
  if (deltaMode === WheelEvent.DOM_DELTA_PAGE) return deltaY * canvas.clientHeight
  return deltaY
}

/** How much CSS transforms have stretched a length. That in the layout is rounded, so a difference below a pixel is none. */
function scaleOf(onScreen: number, inLayout: number): number {
  return onScreen > 0 && inLayout > 0 && Math.abs(onScreen - inLayout) >= 1 ? onScreen / inLayout : 1
}

/** Feeds the hub with the mouse, pen or finger on the view. Gives a function that ends a drag. */
export function attachPointer(
  hub: InputHub,
  element: HTMLElement,
  canvas: HTMLElement,
  listen: Listen,
  hasKeyboard: () => boolean,
): () => void {
  const document = element.ownerDocument
  let last: PointerEvent | undefined
  /** The event that began the drag. Other fingers are ignored until it ends. */
  let drag: PointerEvent | undefined
  let buttons = 0
  let locked = false

  // The canvas and its wrappers are the view; all else in the box is HUD.
  const isOnView = (target: Element | null | undefined): boolean => !!target?.contains(canvas)

  function setButtons(next: number): void {
    const changed = buttons ^ next
    buttons = next
    if (!next) drag = undefined
    BUTTONS.forEach((code, bit) => {
      if ((changed >> bit) & 1) setPointerButton(hub, code, (next >> bit) & 1)
    })
  }

  function move(event: PointerEvent, from = event): void {
    if (locked) return movePointer(hub, 0, 0, event.movementX || 0, event.movementY || 0)
    const { left, top, width, height } = canvas.getBoundingClientRect()
    movePointer(
      hub,
      width && ((event.clientX - left) / width) * 2 - 1,
      height && 1 - ((event.clientY - top) / height) * 2,
      (event.clientX - from.clientX) / scaleOf(width, canvas.offsetWidth),
      (event.clientY - from.clientY) / scaleOf(height, canvas.offsetHeight),
    )
  }

  function press(event: PointerEvent, target: Element | undefined): void {
    if (!isOnView(target) || (drag && drag.pointerId !== event.pointerId)) return

    last = event
    move(event)
    if (isGrab(event)) return
    drag = event
    setButtons(event.buttons || 1)
  }
  listen(element, 'pointerdown', press)
  // Under pointer lock every event goes to the locked element, which may be outside `element`: drei locks fiber's wrapper.
  listen(document, 'pointerdown', (event, target) => {
    if (locked) press(event, target)
  })
  // On the document, so that a drag goes on outside the box. Pointer capture would take events from the scene.
  listen(document, 'pointermove', (event, target) => {
    if (drag ? drag.pointerId !== event.pointerId : event.pointerType === 'touch') return
    if (drag || locked || (gameOf(target) === element && !isField(target))) {
      move(event, last?.pointerId === event.pointerId ? last : event)
    }
    last = event
    // While one button is down, browsers report presses and releases of the others only as move events.
    if (drag) setButtons(event.buttons)
  })
  for (const type of ['pointerup', 'pointercancel'] as const) {
    listen(document, type, (event) => {
      if (drag?.pointerId === event.pointerId) setButtons(0)
    })
  }

  listen(element, 'wheel', (event, target) => {
    // An unfocused game lets the page scroll past it, and Ctrl with the wheel is the browser's zoom.
    if (!isOnView(target) || !hasKeyboard() || event.ctrlKey) return
    turnWheel(hub, wheelPixels(event, canvas))
    if (isUsed(hub, 'Wheel')) event.preventDefault()
  })
  listen(element, 'contextmenu', (event, target) => {
    if (isOnView(target) && isUsed(hub, 'MouseRight')) event.preventDefault()
  })
  listen(element, 'mousedown', (event, target) => {
    if (event.button === 1 && isOnView(target) && isUsed(hub, 'MouseMiddle')) event.preventDefault()
  })

  function trackLock(): void {
    locked = isOnView((canvas.getRootNode() as Document).pointerLockElement)
    setPointerLocked(hub, locked)
    if (locked) movePointer(hub, 0, 0, 0, 0)
  }
  listen(document, 'pointerlockchange', trackLock)
  trackLock()

  return () => setButtons(0)
}
