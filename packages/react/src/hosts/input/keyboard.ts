import { holdControl, isUsed, setControl } from '#core/kernel/input/devices.js'
import type { InputHub } from '#core/kernel/input/input-hub.js'
import { focusedIn, isOperatedBy } from './focus.js'
import type { Listen } from './listen.js'

export interface Keyboard {
  /** The focus has come to the game, on this element: holds the keys that are already down. */
  readonly focusArrived: (focused: Element | undefined) => void
  /** The focus has gone elsewhere in the page: releases the game's keys. */
  readonly focusLeft: () => void
  /** Releases the keys and forgets them, for when the page may not hear them come up. */
  readonly reset: () => void
}

/** Feeds the hub with the keys that are meant for the game. */
export function attachKeyboard(
  hub: InputHub,
  page: Window,
  listen: Listen,
  hasKeyboardAt: (focused: Element | undefined) => boolean,
): Keyboard {
  const held = new Set<string>()
  /** The keys that are down while the focus is elsewhere in the page. */
  const heldElsewhere = new Set<string>()
  const hold = (code: string): void => {
    if (!held.has(code)) holdControl(hub, code)
    held.add(code)
  }
  const release = (code: string): void => {
    heldElsewhere.delete(code)
    if (held.delete(code)) setControl(hub, code, 0)
  }
  const isGameModifier = (modifier: string): boolean =>
    [...held].some((code) => code.startsWith(modifier) && isUsed(hub, code))

  const focusedAt = (target: Element | undefined): Element | undefined =>
    target && target !== page.document.body ? target : focusedIn(page.document)

  // This listener does not capture, so that a HUD widget can keep a key from the game by stopping its propagation.
  listen(
    page,
    'keydown',
    (event, target) => {
      const { code } = event
      const focused = focusedAt(target)
      if (!code) return
      if (!hasKeyboardAt(focused)) return void heldElsewhere.add(code)
      if (isOperatedBy(focused, code)) return
      // Of a key that went down in another window or frame, the page hears only the repeats.
      if (event.repeat) hold(code)
      else {
        held.add(code)
        setControl(hub, code, 1)
      }
      const isShortcut =
        (event.ctrlKey && !isGameModifier('Control')) ||
        (event.metaKey && !isGameModifier('Meta')) ||
        (event.altKey && !isGameModifier('Alt'))
      if (!isShortcut && isUsed(hub, code)) event.preventDefault()
    },
    false,
  )

  listen(page, 'keyup', ({ code }) => {
    release(code)
    // macOS sends no keyup for an ordinary key that comes up while Meta is down.
    if (!code.startsWith('Meta')) return
    for (const other of [...held, ...heldElsewhere]) if (!/^(Shift|Control|Alt|Meta)/.test(other)) release(other)
  })

  return {
    focusArrived(focused) {
      for (const code of heldElsewhere) if (!isOperatedBy(focused, code)) hold(code)
      heldElsewhere.clear()
    },
    focusLeft() {
      for (const code of held) {
        release(code)
        heldElsewhere.add(code)
      }
    },
    reset() {
      held.forEach(release)
      heldElsewhere.clear()
    },
  }
}
