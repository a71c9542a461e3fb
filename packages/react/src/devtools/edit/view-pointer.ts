import { targetOf } from '../../hosts/input/focus.js'

/** Movement, in CSS pixels, beyond which a press is a drag. */
const CLICK_SLOP = 4

/** What the editor does with the pointer on the view. */
export interface PointerUser {
  /** Says whether the press took hold of the gizmo. */
  grab(event: PointerEvent): boolean
  /** Each move, while it holds the gizmo or no button is down. */
  point(event: PointerEvent): void
  letGo(isCancelled: boolean): void
  /** From -1 to 1 across the view, with y up. */
  clickAt(x: number, y: number): void
}

/**
 * Shares the view's pointer with the game. A press is kept from the game until it turns out to be a drag beside the
 * gizmo, and is then sent again. So cameras turn as ever, while clicks and the gizmo are the editor's alone.
 */
export function attachViewPointer(canvas: HTMLElement, box: HTMLElement, user: PointerUser, signal: AbortSignal): void {
  const page = canvas.ownerDocument.defaultView!
  const options = { capture: true, signal }
  let press: PointerEvent | undefined
  let isOnGizmo = false
  let isResending = false

  const isOnView = (event: Event): boolean => {
    const target = targetOf(event)
    return !!target?.contains(canvas) && box.contains(target) && !canvas.ownerDocument.pointerLockElement
  }

  function giveToGame(held: PointerEvent): void {
    press = undefined
    isResending = true
    canvas.dispatchEvent(new PointerEvent('pointerdown', held))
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
    isOnGizmo = user.grab(event)
  }

  function onMove(event: PointerEvent): void {
    if (press?.pointerId !== event.pointerId) {
      if (!press && event.buttons === 0 && isOnView(event)) user.point(event)
    } else if (isOnGizmo) {
      event.stopPropagation()
      user.point(event)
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
    if (isOnGizmo) user.letGo(isCancelled)
    else if (!isCancelled)
      user.clickAt(((event.clientX - left) / width) * 2 - 1, 1 - ((event.clientY - top) / height) * 2)
  }

  page.addEventListener('pointerdown', onDown, options)
  page.addEventListener('pointermove', onMove, options)
  page.addEventListener('pointerup', onEnd, options)
  page.addEventListener('pointercancel', onEnd, options)
  // It would lock the pointer, and reach fiber's `onClick`.
  page.addEventListener('click', (event) => isOnView(event) && event.stopPropagation(), options)
}
