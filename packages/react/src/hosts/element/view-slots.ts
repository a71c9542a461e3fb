import { LAYER, setStyle } from '../embed/embed-box.js'
import type { EmbedState } from '../embed/embed-core.js'
import type { EmbedHandle } from '../embed/embed-handle.js'

/** Shows the page's own poster and AR button: the children of a `<playset-view>` whose `slot` says so. */
export class ViewSlots {
  readonly #poster: HTMLSlotElement
  readonly #arButton: HTMLSlotElement

  constructor(
    private readonly element: HTMLElement,
    handle: EmbedHandle,
  ) {
    this.#poster = this.#add('poster', () => handle.dismissPoster())
    this.#arButton = this.#add('ar-button', () => handle.activateAR())
    setStyle(this.#poster, LAYER)
  }

  show({ status, canActivateAR }: EmbedState): void {
    const hasPoster = status !== 'ready' && this.#poster.assignedElements().length > 0
    this.#poster.style.display = hasPoster ? 'block' : 'none'
    this.#arButton.style.display = canActivateAR ? '' : 'none'
  }

  dispose(): void {
    this.#poster.remove()
    this.#arButton.remove()
  }

  #add(name: string, onClick: () => unknown): HTMLSlotElement {
    const slot = Object.assign(this.element.ownerDocument.createElement('slot'), { name })
    slot.addEventListener('click', onClick)
    this.element.shadowRoot!.append(slot)
    return slot
  }
}
