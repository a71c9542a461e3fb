import { isUsed, setControl } from '#core/kernel/input/devices.js'
import type { InputHub } from '#core/kernel/input/input-hub.js'
import { focusedIn, isOperatedBy } from './focus.js'
import type { Listen } from './listen.js'

/** Feeds the hub with the keys that are meant for the game. Gives a function that releases them. */
export function attachKeyboard(
  hub: InputHub,
  page: Window,
  listen: Listen,
  hasKeyboardAt: (focused: Element | undefined) => boolean,
): () => void {
  const held = new Set<string>()
  const release = (code: string): void => {
    if (held.delete(code)) setControl(hub, code, 0)
  }
  const isGameModifier = (modifier: string): boolean =>
    [...held].some((code) => code.startsWith(modifier) && isUsed(hub, code))

  // This listener does not capture, so that a HUD widget can keep a key from the game by stopping its propagation.
  listen(
    page,
    'keydown',
    (event, target) => {
      const { code } = event
      const focused = target && target !== page.document.body ? target : focusedIn(page.document)
      if (!code || !hasKeyboardAt(focused) || isOperatedBy(focused, code)) return
      if (!event.repeat) {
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
    for (const other of held) if (!/^(Shift|Control|Alt|Meta)/.test(other)) release(other)
  })

  return () => held.forEach(release)
}
