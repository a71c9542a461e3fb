import { createListen } from '../input/listen.js'

/** A press that moves further than this, in CSS pixels, is a drag and no click. */
const CLICK_SLOP = 5

/**
 * Tells when the user has chosen to use the embed: from a click, a tap or Enter, until Escape or the focus leaves. Gives
 * a function that stops it.
 */
export function watchActivation(box: HTMLElement, onChange: (isActive: boolean) => void): () => void {
  const undo: (() => void)[] = []
  const listen = createListen(undo)
  let isActive = false
  let press: PointerEvent | undefined
  let takeGestures = leaveGesturesToPage(box)

  function setActive(next: boolean): void {
    if (next === isActive) return
    isActive = next
    if (isActive) takeGestures()
    else takeGestures = leaveGesturesToPage(box)
    onChange(isActive)
  }

  listen(box, 'pointerdown', (event) => {
    press = event
  })
  listen(box, 'click', (event, target) => {
    const from = press?.pointerType === 'mouse' ? press : event
    press = undefined
    const isDrag = Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > CLICK_SLOP
    if (isDrag || !isOnView(box, target)) return
    box.focus({ preventScroll: true })
    setActive(true)
  })
  listen(box, 'keydown', (event, target) => {
    const toggles = isActive ? event.key === 'Escape' : event.key === 'Enter' && target === box
    if (!toggles) return
    // The page must not act on this key too: one Escape leaves the embed, and only the next closes a dialog round it.
    event.preventDefault()
    event.stopPropagation()
    setActive(!isActive)
  })
  listen(box, 'focusout', (event) => {
    if (!box.contains(event.relatedTarget as Node | null)) setActive(false)
  })
  return () => {
    setActive(false)
    takeGestures()
    undo.forEach((step) => step())
  }
}

/** The canvas and its wrappers are the view; all else in the box is HUD. */
function isOnView(box: HTMLElement, target: Element | undefined): boolean {
  return !!target?.contains(box.querySelector('canvas'))
}

/**
 * Hides the wheel and a moving finger from listeners inside the box, such as drei's controls, so that the page scrolls.
 * Gives a function that stops it.
 */
function leaveGesturesToPage(box: HTMLElement): () => void {
  const undo: (() => void)[] = []
  const listen = createListen(undo)
  listen(box, 'wheel', (event, target) => {
    if (!isOnView(box, target)) return
    event.stopPropagation()
    // A page that scrolls by script still has to hear it.
    if (box.parentNode?.dispatchEvent(new WheelEvent('wheel', event)) === false) event.preventDefault()
  })
  // The browser sends the first moves of a pan before it takes the finger for itself.
  listen(box.ownerDocument.defaultView ?? window, 'pointermove', (event, target) => {
    if (event.pointerType !== 'touch' || target?.localName !== 'canvas' || !box.contains(target)) return
    // With the `touchAction` option, the page has given the finger to the embed.
    if (!/^(pan-[xy]|none)$/.test((target as HTMLElement).style.touchAction)) event.stopPropagation()
  })
  return () => undo.forEach((step) => step())
}

/** Sets the `touch-action` of elements, and sets it back whenever controls overwrite it. Gives a function that stops it. */
export function forceTouchAction(elements: readonly HTMLElement[], action: string): () => void {
  const write = (): void => {
    for (const { style } of elements) if (style.touchAction !== action) style.touchAction = action
  }
  const observer = new MutationObserver(write)
  for (const element of elements) observer.observe(element, { attributeFilter: ['style'] })
  write()
  return () => observer.disconnect()
}
