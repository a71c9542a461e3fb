// Feeds a world's input from the DOM. `attachInput` joins the keyboard, the pointer and the gamepads to one game's box. It
// decides from the focus which game on a page hears them, and releases whatever is held when the focus or the page goes.

import { releaseAll, setPointerLocked } from '#core/kernel/input/devices.js'
import type { InputHub } from '#core/kernel/input/input-hub.js'
import { clickOnExtraTaps } from './extra-taps.js'
import { focusedIn, gameOf, isTyping } from './focus.js'
import { createGamepadReader } from './gamepads.js'
import { keepFocus } from './keep-focus.js'
import { attachKeyboard } from './keyboard.js'
import { createListen } from './listen.js'
import { attachPointer } from './pointer.js'

export interface InputOptions {
  /** By default a game hears keys and gamepads while it has the focus. With `'window'`, unless a field or another game has it. */
  keyboard?: 'focus' | 'window' | undefined
  /** Pointer positions are measured across it. */
  canvas: HTMLElement
}

export interface AttachedInput {
  /** Reads the gamepads. Call it once per frame, before the ticks. */
  poll(): void
  /** Releases what the devices hold, and removes every listener. */
  readonly detach: () => void
}

/**
 * Feeds a hub from the keyboard, pointer and gamepads. `element` is the game's root box, around canvas and HUD, which
 * has a `tabindex` and the `GAME_ATTRIBUTE`.
 */
export function attachInput(hub: InputHub, element: HTMLElement, { keyboard, canvas }: InputOptions): AttachedInput {
  const document = element.ownerDocument
  const page = document.defaultView!
  const undo: (() => void)[] = []
  const listen = createListen(undo)
  /** Whether another window has the focus, which leaves `activeElement` as it was. */
  let isWindowBlurred = false

  if (!canvas.style.touchAction) {
    // Otherwise the browser cancels a finger's drag, and pans the page.
    canvas.style.touchAction = 'none'
    undo.push(() => {
      canvas.style.touchAction = ''
    })
  }

  /** Whether this game gets keys and gamepads while the focus is on an element. */
  function hasKeyboardAt(focused: Element | undefined): boolean {
    const game = gameOf(focused)
    return (game ? game === element : keyboard === 'window') && !isTyping(focused)
  }
  const hasKeyboard = (): boolean => !isWindowBlurred && !document.hidden && hasKeyboardAt(focusedIn(document))

  const recoverFocus = keepFocus(element, listen)
  const keys = attachKeyboard(hub, page, listen, hasKeyboardAt)
  const releasePointer = attachPointer(hub, element, canvas, listen, hasKeyboard)
  const readGamepads = createGamepadReader(hub)
  clickOnExtraTaps(canvas, listen)

  function pollGamepads(isEnabled: boolean): void {
    let pads: (Gamepad | null)[] = []
    try {
      if (isEnabled) pads = page.navigator.getGamepads()
    } catch {
      // An insecure page, or a frame whose policy forbids them, has no gamepads.
    }
    readGamepads(pads)
  }

  function focusMovesTo(node: Element | undefined): void {
    if (hasKeyboardAt(node)) return keys.focusArrived(node)
    keys.focusLeft()
    pollGamepads(false)
  }
  function releaseDevices(): void {
    keys.reset()
    releasePointer()
    pollGamepads(false)
  }
  function releaseEverything(): void {
    releaseDevices()
    releaseAll(hub)
  }
  /** The page gets no event for a key or button that comes up while the browser's menu is open. */
  function releaseIfMenuOpens(event: Event): void {
    if (!event.defaultPrevented) releaseDevices()
  }
  function poll(): void {
    const isDetached = undo.length === 0
    if (isDetached) return
    recoverFocus()
    pollGamepads(hasKeyboard())
  }

  listen(document, 'focusin', (_, target) => focusMovesTo(target))
  listen(document, 'focusout', (event) => focusMovesTo((event.relatedTarget as Element | null) ?? undefined))
  listen(page, 'focus', () => {
    isWindowBlurred = false
  })
  listen(
    page,
    'blur',
    () => {
      isWindowBlurred = true
      releaseEverything()
    },
    false, // Capturing would also hear each element's blur.
  )
  listen(document, 'visibilitychange', () => {
    if (document.hidden) releaseEverything()
  })
  listen(page, 'contextmenu', releaseIfMenuOpens, false)
  listen(page, 'gamepaddisconnected', poll)

  return {
    poll,
    detach() {
      for (const step of undo.splice(0)) step()
      releaseDevices()
      setPointerLocked(hub, false)
    },
  }
}
