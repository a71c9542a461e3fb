import { targetOf } from '../../hosts/input/focus.js'

/** Movement, in CSS pixels, beyond which a press is a drag. */
const CLICK_SLOP = 4

/** What the editor does with the pointer on the view. */
export interface ViewPointerHandlers {
  /** Called on a press. Returns whether the press is on the gizmo. */
  startDrag(event: PointerEvent): boolean
  /** Called on each move during a drag of the gizmo, or while no button is down. */
  movePointer(event: PointerEvent): void
  endDrag(isCancelled: boolean): void
  /** Called on a click beside the gizmo. `x` and `y` run from -1 to 1 across the view, with y up. */
  clickAt(x: number, y: number): void
}

/**
 * Shares the view's pointer with the game. A press is kept from the game until it turns out to be a drag beside the
 * gizmo, and is then sent again. So cameras turn as usual, while only the editor gets clicks and gizmo drags.
 */
export function attachViewPointer(
  canvas: HTMLElement,
  box: HTMLElement,
  handlers: ViewPointerHandlers,
  signal: AbortSignal,
): void {
  const page = canvas.ownerDocument.defaultView!
  const options = { capture: true, signal }
  let press: PointerEvent | undefined
  let isOnGizmo = false
  let isResending = false

  const isOnView = (event: Event): boolean => {
    const target = targetOf(event)
    return !!target?.contains(canvas) && box.contains(target) && !canvas.ownerDocument.pointerLockElement
  }

  function giveToGame(withheld: PointerEvent): void {
    press = undefined
    isResending = true
    canvas.dispatchEvent(new PointerEvent('pointerdown', withheld))
    isResending = false
  }

  function onDown(event: PointerEvent): void {
    if (isResending || !isOnView(event)) return
    if (press && press.pointerId !== event.pointerId) {
      // A second finger makes a pinch.
      return isOnGizmo ? event.stopPropagation() : giveToGame(press)
    }
    if (event.button !== 0 || !event.isPrimary) return
    event.stopPropagation()
    box.focus({ preventScroll: true })
    press = event
    isOnGizmo = handlers.startDrag(event)
  }

  function onMove(event: PointerEvent): void {
    if (press?.pointerId !== event.pointerId) {
      if (!press && event.buttons === 0 && isOnView(event)) handlers.movePointer(event)
    } else if (isOnGizmo) {
      event.stopPropagation()
      handlers.movePointer(event)
    } else if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_SLOP) {
      giveToGame(press)
    } else {
      event.stopPropagation()
    }
  }

  function onEnd(event: PointerEvent): void {
    if (press?.pointerId !== event.pointerId) return
    const isCancelled = event.type === 'pointercancel'
    const { left, top, width, height } = canvas.getBoundingClientRect()
    event.stopPropagation()
    press = undefined
    if (isOnGizmo) handlers.endDrag(isCancelled)
    else if (!isCancelled)
      handlers.clickAt(((event.clientX - left) / width) * 2 - 1, 1 - ((event.clientY - top) / height) * 2)
  }

  page.addEventListener('pointerdown', onDown, options)
  page.addEventListener('pointermove', onMove, options)
  page.addEventListener('pointerup', onEnd, options)
  page.addEventListener('pointercancel', onEnd, options)
  // A click that reached the game would lock the pointer, and call fiber's `onClick`.
  page.addEventListener('click', (event) => isOnView(event) && event.stopPropagation(), options)
}
