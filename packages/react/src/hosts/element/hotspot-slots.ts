import { setStyle } from '../embed/embed-box.js'
import { HOTSPOT_LAYER, type Hotspots } from '../viewer/hotspots.js'

/** Makes a hotspot of each child of an element whose `slot` starts with `hotspot`, until the function that it gives is called. */
export function slotHotspots(host: HTMLElement, hotspots: Hotspots): () => void {
  const frame = host.shadowRoot!.appendChild(host.ownerDocument.createElement('div'))
  const layer = frame.appendChild(host.ownerDocument.createElement('div'))
  // The picture lies inside the element's padding.
  setStyle(frame, { ...HOTSPOT_LAYER, padding: 'inherit' })
  setStyle(layer, { position: 'relative', height: '100%' })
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
    frame.remove()
  }
}
