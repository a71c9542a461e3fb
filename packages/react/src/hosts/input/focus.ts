/** Marks a game's root box, so that games can tell whose focus it is. */
export const GAME_ATTRIBUTE = 'data-playset-game'

const FIELD =
  'input:not([type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio],[type=range]),' +
  'textarea,select,[contenteditable]:not([contenteditable=false]),[data-playset-ignore-input]'

/** Like `Element.closest`, but it climbs out of shadow trees. */
export function closest(node: Element | undefined, selector: string): Element | undefined {
  return node && (node.closest(selector) ?? closest((node.getRootNode() as ShadowRoot).host, selector))
}

/** The game whose root box holds the node. */
export function gameOf(node: Element | undefined): Element | undefined {
  return closest(node, `[${GAME_ATTRIBUTE}]`)
}

/** Whether the node is in a text field, or anything else whose keys and pointer events are not for the game. */
export function isField(node: Element | undefined): boolean {
  return !!closest(node, FIELD)
}

/**
 * Like `isField`, for the focused node. A custom element that has the focus without a `tabindex` counts too, since the
 * focus must be on something in its closed shadow tree.
 */
export function isTyping(node: Element | undefined): boolean {
  return isField(node) || (!!node?.localName.includes('-') && !node.hasAttribute('tabindex'))
}

/** Whether a focused button, link or slider is operated by this key. */
export function isOperatedBy(node: Element | undefined, code: string): boolean {
  if (/^(Space|(Numpad)?Enter)$/.test(code)) return !!node?.matches('button,a[href],summary,input,[role=button]')
  return code.startsWith('Arrow') && !!node?.matches('[type=range],[type=radio],[role=slider]')
}

/** The focused element, also inside a shadow tree. */
export function focusedIn(root: DocumentOrShadowRoot): Element | undefined {
  const node = root.activeElement ?? undefined
  return (node?.shadowRoot && focusedIn(node.shadowRoot)) ?? node
}

/** The element that an event really came from, also inside a shadow tree. */
export function targetOf(event: Event): Element | undefined {
  const node = event.composedPath()[0] as Element
  return node.nodeType === Node.ELEMENT_NODE ? node : undefined
}
