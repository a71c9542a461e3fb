import type { Hotspots } from './hotspots.js'

/**
 * Makes a hotspot of each child of a custom element whose `slot` starts with `hotspot`, now and later. `box` is in the
 * element's shadow tree. Gives a function that stops it.
 */
export function slotHotspots(host: HTMLElement, box: HTMLElement, hotspots: Hotspots): () => void {
  const layer = host.ownerDocument.createElement('div')
  layer.style.cssText = 'position:absolute;inset:0;overflow:clip;pointer-events:none;isolation:isolate'
  box.append(layer)
  const known = new Map<Element, { readonly pin: HTMLSlotElement; readonly remove: () => void }>()

  const follow = (children: readonly Element[]): void => {
    for (const [child, { pin, remove }] of known) {
      if (children.includes(child) && child.slot === pin.name) continue
      remove()
      pin.remove()
      known.delete(child)
    }
    let next = layer.firstChild
    for (const child of children) {
      if (!known.has(child)) {
        const pin = Object.assign(host.ownerDocument.createElement('slot'), { name: child.slot })
        known.set(child, { pin, remove: hotspots.add(child as HTMLElement, pin) })
      }
      // Tab follows the order of the slots. One that is in its place stays, since a move would lose the focus.
      const { pin } = known.get(child)!
      if (pin === next) next = pin.nextSibling
      else layer.insertBefore(pin, next)
    }
  }
  const refresh = (): void => follow([...host.children].filter(({ slot }) => slot.startsWith('hotspot')))
  const observer = new MutationObserver(refresh)
  observer.observe(host, { childList: true, subtree: true, attributeFilter: ['slot'] })
  refresh()
  return () => {
    observer.disconnect()
    follow([])
    layer.remove()
  }
}
