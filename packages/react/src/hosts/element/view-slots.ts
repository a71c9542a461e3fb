import { LAYER, setStyle } from '../embed/embed-box.js'
import type { EmbedState } from '../embed/embed-core.js'
import type { EmbedHandle } from '../embed/embed-handle.js'

/** The slot of the view's own box. */
export const BOX_SLOT = 'playset-view'
const OVER_VIEW = { ...LAYER, display: 'block', pointerEvents: 'none' }
/** What is no use without a script: controls, and the lines that one draws between hotspots. */
const SCRIPTED = 'button,input,select,textarea,line'

/** Whether a child only stands in for the view until the script has loaded, as text, a link or a picture does. */
export function isPlaceholder(child: ChildNode): boolean {
  if (child.nodeType !== child.ELEMENT_NODE) return child.nodeType === child.TEXT_NODE
  const element = child as Element
  if (element.slot || element.matches(`style,template,${SCRIPTED}`) || element.querySelector(SCRIPTED)) return false
  return element.matches('img,picture,video') || getComputedStyle(element).position !== 'absolute'
}

/** Lays the page's own children over a `<playset-view>`: its controls, and the poster, progress bar and AR button. */
export class ViewSlots {
  readonly #box: HTMLSlotElement
  /** The slot with no name, which the element has also while it is not mounted. */
  readonly #rest: HTMLSlotElement
  readonly #poster: HTMLSlotElement
  readonly #progressBar: HTMLSlotElement
  readonly #arButton: HTMLSlotElement

  constructor(
    private readonly element: HTMLElement,
    handle: EmbedHandle,
  ) {
    this.#rest = element.shadowRoot!.querySelector('slot:not([name])')!
    this.#box = this.#add(BOX_SLOT)
    this.#rest.before(this.#box)
    this.#poster = this.#add('poster', () => handle.dismissPoster())
    this.#progressBar = this.#add('progress-bar')
    this.#arButton = this.#add('ar-button', () => handle.activateAR())
    setStyle(this.#poster, LAYER)
    for (const slot of [this.#rest, this.#progressBar]) setStyle(slot, OVER_VIEW)
  }

  show({ status, canActivateAR }: EmbedState): void {
    const hasPoster = status !== 'ready' && this.#poster.assignedElements().length > 0
    this.#poster.style.display = hasPoster ? 'block' : 'none'
    this.#arButton.style.display = canActivateAR ? '' : 'none'
  }

  dispose(): void {
    this.#rest.removeAttribute('style')
    for (const slot of [this.#box, this.#poster, this.#progressBar, this.#arButton]) slot.remove()
  }

  #add(name: string, onClick?: () => unknown): HTMLSlotElement {
    const slot = Object.assign(this.element.ownerDocument.createElement('slot'), { name })
    if (onClick) slot.addEventListener('click', onClick)
    this.element.shadowRoot!.append(slot)
    return slot
  }
}
