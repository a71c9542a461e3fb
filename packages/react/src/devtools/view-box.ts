import type { View } from '../view/view.js'

/** The element that holds a view's canvas, its HUD and the inspector. */
export function boxOf({ element }: View): HTMLElement | undefined {
  return element?.localName === 'canvas' ? (element.parentElement ?? undefined) : element
}
