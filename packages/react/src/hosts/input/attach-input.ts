import { releaseAll, setPointerLocked } from '#core/kernel/input/devices.js'
import type { InputHub } from '#core/kernel/input/input-hub.js'
import { focusedIn, gameOf, isTyping } from './focus.js'
import { createGamepadReader } from './gamepads.js'
import { keepFocus } from './keep-focus.js'
import { attachKeyboard } from './keyboard.js'
import { createListen } from './listen.js'
import { attachPointer } from './pointer.js'

export interface InputOptions {
  /** By default it hears keys and gamepads while it has the focus; with `'window'`, unless a field or another game has. */
  keyboard?: 'focus' | 'window' | undefined
  /** The view: pointer positions are measured across it. */
  canvas: HTMLElement
}

export interface AttachedInput {
  /** Reads the gamepads. Call it once per frame, before the ticks. */
  poll(): void
  /** Lets go of what the devices hold, and removes every listener. */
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
  let away = false

  if (!canvas.style.touchAction) {
    // Else the browser cancels a finger's drag to pan the page.
    canvas.style.touchAction = 'none'
    undo.push(() => (canvas.style.touchAction = ''))
  }

  function hears(focused: Element | undefined): boolean {
    const game = gameOf(focused)
    return (game ? game === element : keyboard === 'window') && !isTyping(focused)
  }
  const isHeard = (): boolean => !away && !document.hidden && hears(focusedIn(document))

  const recoverFocus = keepFocus(element, listen)
  const releaseKeys = attachKeyboard(hub, page, listen, hears)
  const releasePointer = attachPointer(hub, element, canvas, listen, isHeard)
  const readGamepads = createGamepadReader(hub)

  function pollGamepads(heard: boolean): void {
    let pads: (Gamepad | null)[] = []
    try {
      if (heard) pads = page.navigator.getGamepads()
    } catch {
      // An insecure page, or a frame whose policy forbids them, has no gamepads.
    }
    readGamepads(pads)
  }

  function focusMovesTo(node: Element | undefined): void {
    if (hears(node)) return
    releaseKeys()
    pollGamepads(false)
  }
  function releaseDevices(): void {
    releaseKeys()
    releasePointer()
    pollGamepads(false)
  }
  function releaseEverything(): void {
    releaseDevices()
    releaseAll(hub)
  }
  function poll(): void {
    if (!undo.length) return
    recoverFocus()
    pollGamepads(isHeard())
  }

  listen(document, 'focusin', (_, target) => focusMovesTo(target))
  listen(document, 'focusout', (event) => focusMovesTo((event.relatedTarget as Element | null) ?? undefined))
  listen(page, 'focus', () => (away = false))
  listen(
    page,
    'blur',
    () => {
      away = true
      releaseEverything()
    },
    false, // Capturing would also hear each element's blur.
  )
  listen(document, 'visibilitychange', () => document.hidden && releaseEverything())
  // The browser's menu swallows whatever comes up while it is open.
  listen(page, 'contextmenu', (event) => event.defaultPrevented || releaseDevices(), false)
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
