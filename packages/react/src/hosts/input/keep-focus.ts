import { closest, focusedIn, gameOf, isField, isTyping } from './focus.js'
import type { Listen } from './listen.js'

/**
 * Gives the game the focus when its view or HUD is pressed. Browsers send no event when a focused element is
 * removed, so this gives a function to poll, which takes the focus back if the HUD element that had it is gone.
 */
export function keepFocus(element: HTMLElement, listen: Listen): () => void {
  const document = element.ownerDocument
  let lastFocused: Element | undefined
  let byPointer = false

  const focus = (): void => element.focus({ preventScroll: true, focusVisible: false })
  const isOurs = (node: Element | undefined): boolean => gameOf(node) === element && !isField(node)

  function recover(): void {
    if (!lastFocused || lastFocused.isConnected) return
    lastFocused = undefined
    if (document.activeElement === document.body) focus()
  }

  listen(document, 'focusin', (_, target) => {
    lastFocused = gameOf(target) === element ? target : undefined
  })
  listen(document, 'pointerdown', (_, target) => {
    byPointer = true
    if (isOurs(target)) focus()
    else if (gameOf(target) !== element) lastFocused = undefined
  })
  listen(document, 'keydown', () => {
    byPointer = false
    recover()
  })
  listen(element, 'mousedown', (event, target) => {
    if (!isOurs(target)) return
    // The default would focus the button, and the next Space would press it again.
    if (closest(target, 'button,a,summary,[tabindex]') !== element) event.preventDefault()
    focus()
  })
  // Sliders and checkboxes need their default, so they have the focus until the click.
  listen(element, 'click', (_, target) => {
    if (byPointer && isOurs(target) && !isTyping(focusedIn(document))) focus()
  })

  return recover
}
