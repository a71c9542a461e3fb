import { closest, gameOf, targetOf } from '../../hosts/input/focus.js'
import type { Editor, Tool } from './editor.js'

const TEXT_FIELD =
  'input:not([type=button],[type=checkbox],[type=radio],[type=range]),textarea,[contenteditable]:not([contenteditable=false])'

/** In the order of their keys, 1 to 3. */
export const TOOLS: readonly Tool[] = ['translate', 'rotate', 'scale']

/**
 * Handles the editor's shortcuts in the panel and, while Edit is on, in the game's element, before the game gets them.
 */
export function attachShortcuts(editor: Editor, panel: HTMLElement, box: HTMLElement, signal: AbortSignal): void {
  const page = panel.ownerDocument.defaultView!
  const options = { capture: true, signal }
  /**
   * Where the pointer was last pressed. It decides where a key belongs while the page's body has the focus, as it does
   * after a button is removed or disabled, or a pop-up closes.
   */
  let wasLastPressed: 'panel' | 'game' | undefined

  const placeOf = (node: Element | undefined): typeof wasLastPressed => {
    if (node && panel.contains(node)) return 'panel'
    if (gameOf(node) === box) return 'game'
    // Leva's colour picker is outside the panel.
    return closest(node, '.react-colorful') && wasLastPressed
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!event.repeat) editor.history.endGesture()
    const target = targetOf(event)
    const place = target === panel.ownerDocument.body ? wasLastPressed : placeOf(target)
    if (!place || (place === 'game' && !editor.settings.isOn) || target?.matches(TEXT_FIELD)) return
    // In a `<select>`, plain letters and digits choose an option.
    if (target?.localName === 'select' && !event.ctrlKey && !event.metaKey) return
    const command = commandFor(editor, event)
    if (!command) return
    event.preventDefault()
    event.stopImmediatePropagation()
    command()
  }

  function onPointerDown(event: PointerEvent): void {
    editor.history.endGesture()
    wasLastPressed = placeOf(targetOf(event))
  }

  page.addEventListener('keydown', onKeyDown, options)
  page.addEventListener('pointerdown', onPointerDown, options)
}

function commandFor(editor: Editor, event: KeyboardEvent): (() => void) | undefined {
  const { key, code, shiftKey } = event
  const { isOn } = editor.settings
  if (event.altKey || !key) return undefined
  if (event.ctrlKey || event.metaKey) {
    // On a keyboard layout without Latin letters, the key's position on the US layout counts.
    const letter = (/^[ -~]$/.test(key) ? key : code.replace('Key', '')).toLowerCase()
    if (letter === 'z') return shiftKey ? () => editor.redo() : () => editor.undo()
    if (letter === 'y') return () => editor.redo()
    return letter === 'd' && isOn ? () => editor.duplicateSelected() : undefined
  }
  if (!isOn || !editor.selection.entity) return undefined
  if (key === 'Delete' || key === 'Backspace') return () => editor.deleteSelected()
  if (key === 'Escape') return () => editor.selection.select(undefined)
  const tool = TOOLS.find((_, position) => code === `Digit${position + 1}`)
  return tool && (() => editor.choose({ tool }))
}
