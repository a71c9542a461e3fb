import { isGrab } from '../../bindings/pointing/pointer-listener.js'
import type { Listen } from '../input/listen.js'
import { wheelPixels } from '../input/pointer.js'

/** Radians per CSS pixel of a drag, and per press of a key. */
const DRAG_TURN = 0.008
const KEY_TURN = 0.15
/** The natural logarithm of the zoom for each CSS pixel of the wheel, and for each press of a key. */
const WHEEL_ZOOM = 0.0015
const KEY_ZOOM = 0.15
/** Heights of the picture per press of a key. */
const KEY_PAN = 0.05
/** Fingers closer than this, in CSS pixels, count as this far apart. */
const MIN_SPAN = 8

/** By `KeyboardEvent.key`: how far right and up the camera goes. */
const ARROWS: Readonly<Record<string, readonly [right: number, up: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
}
/** The same for how far out it goes. */
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': -1, '=': -1, PageUp: -1, '-': 1, PageDown: 1 }

/** What the user can do to a camera. A move that is missing is switched off, and its input is left to the page. */
export interface OrbitMoves {
  /** Whether the user has activated the embed. Until then only a mouse drag counts. */
  readonly isActive: boolean
  /** With this option, a finger or a pen counts before that too. */
  readonly touchAction: string | undefined
  readonly turn: (theta: number, phi: number) => void
  readonly zoom: ((factor: number) => void) | undefined
  /** In heights of the picture. */
  readonly pan: ((right: number, up: number) => void) | undefined
  readonly reset: () => void
}

/**
 * Turns an embed's own DOM events into moves, so each embed of a shared world moves by itself. Gives a function that says
 * whether a drag is going on.
 */
export function listenToOrbitInput(
  listen: Listen,
  box: HTMLElement,
  canvas: HTMLCanvasElement,
  getMoves: () => OrbitMoves | undefined,
): () => boolean {
  /** The last event of each pointer that is down. */
  const pointers = new Map<number, PointerEvent>()

  listen(canvas, 'pointerdown', (event) => {
    const moves = getMoves()
    // A primary pointer starts a gesture, so any that is still listed was lifted without an event.
    if (event.isPrimary) pointers.clear()
    const isOurs = event.button === 0 ? !isGrab(event) : event.button === 2 && moves?.pan
    if (isOurs && moves && (moves.isActive || moves.touchAction || event.pointerType === 'mouse'))
      pointers.set(event.pointerId, event)
  })
  listen(box.ownerDocument, 'pointermove', (event) => {
    const last = pointers.get(event.pointerId)
    const moves = last && getMoves()
    if (!moves || !event.buttons) return void pointers.delete(event.pointerId)
    const left = last.clientX - event.clientX
    const down = event.clientY - last.clientY
    // The browser sends the first moves of a swipe that it is about to take for scrolling.
    const mayScroll = last.type === 'pointerdown' && event.pointerType !== 'mouse' && pointers.size === 1
    if (mayScroll && moves.touchAction === (Math.abs(down) > Math.abs(left) ? 'pan-y' : 'pan-x')) return
    pointers.set(event.pointerId, event)
    if (left === 0 && down === 0) return
    const other = [...pointers.values()].find((pointer) => pointer !== event)
    if (other) {
      const span = ({ clientX, clientY }: PointerEvent): number =>
        Math.max(MIN_SPAN, Math.hypot(clientX - other.clientX, clientY - other.clientY))
      moves.zoom?.(span(last) / span(event))
    }
    if (other || (moves.pan && (event.buttons & 2 || event.shiftKey || event.ctrlKey || event.metaKey))) {
      // The middle of several fingers moves by its share of what one does.
      const height = canvas.getBoundingClientRect().height * pointers.size
      moves.pan?.(left / height, down / height)
    } else {
      moves.turn(left * DRAG_TURN, -down * DRAG_TURN)
    }
  })
  for (const type of ['pointerup', 'pointercancel'] as const) {
    listen(box.ownerDocument, type, ({ pointerId }) => pointers.delete(pointerId))
  }
  listen(canvas, 'contextmenu', (event) => {
    if (getMoves()?.pan && (event.button === 2 || pointers.size > 0)) event.preventDefault()
  })
  listen(canvas, 'wheel', (event) => {
    const moves = getMoves()
    if (!moves?.isActive || !moves.zoom || event.ctrlKey) return
    event.preventDefault()
    moves.zoom(Math.exp(Math.max(-10, Math.min(10, wheelPixels(event, canvas) * WHEEL_ZOOM))))
  })
  listen(box, 'keydown', (event, target) => {
    const moves = getMoves()
    if (!moves?.isActive || event.ctrlKey || event.metaKey || event.altKey || target !== box) return
    const arrow = ARROWS[event.key]
    const out = ZOOM_KEYS[event.key]
    if (arrow && event.shiftKey && moves.pan) moves.pan(arrow[0] * KEY_PAN, arrow[1] * KEY_PAN)
    else if (arrow) moves.turn(arrow[0] * KEY_TURN, -arrow[1] * KEY_TURN)
    else if (out && moves.zoom) moves.zoom(Math.exp(out * KEY_ZOOM))
    else if (event.key === 'Home') moves.reset()
    else return
    event.preventDefault()
  })
  return () => pointers.size > 0
}
