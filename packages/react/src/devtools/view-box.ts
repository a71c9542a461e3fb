import type { ViewInternals } from '../render/view/view-internals.js'

/** The element that holds a view's canvas, its HUD and the inspector. */
export function boxOf({ element }: ViewInternals): HTMLElement | undefined {
  return element?.localName === 'canvas' ? (element.parentElement ?? undefined) : element
}
