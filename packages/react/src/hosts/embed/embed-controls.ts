import { setStyle } from './embed-box.js'

const BAR = { position: 'absolute', left: '25%', bottom: '8%', width: '50%', height: '8px' }
const BUTTON = { position: 'absolute', border: 0, font: '600 15px system-ui, sans-serif', cursor: 'pointer' }
const PILL = {
  padding: '13px 18px',
  borderRadius: '24px',
  background: '#fff',
  color: '#111',
  boxShadow: '0 1px 4px #0006',
}

/** The progress bar and the buttons that lie over an embed. Each is in the DOM only while it is of use. */
export class EmbedControls {
  readonly #bar: HTMLProgressElement
  readonly #reveal: HTMLButtonElement
  readonly #ar: HTMLButtonElement

  constructor(
    private readonly layer: HTMLElement,
    actions: { dismissPoster(): void; activateAR(): unknown },
  ) {
    this.#bar = layer.ownerDocument.createElement('progress')
    this.#bar.ariaLabel = 'Loading'
    setStyle(this.#bar, BAR)
    // It covers the poster, so that a click anywhere counts.
    this.#reveal = this.#button('reveal', 'View in 3D', { inset: 0, width: '100%' }, () => actions.dismissPoster())
    this.#ar = this.#button('ar', 'View in AR', { right: '12px', bottom: '12px' }, () => actions.activateAR())
  }

  /** `undefined` removes the bar. */
  showProgress(progress: number | undefined): void {
    this.#bar.value = progress ?? 0
    this.#toggle(this.#bar, progress !== undefined)
  }

  showButtons(wanted: { reveal: boolean; revealLabel: boolean; ar: boolean }): void {
    setStyle(this.#reveal.firstChild as HTMLElement, { opacity: wanted.revealLabel ? undefined : 0 })
    this.#toggle(this.#ar, wanted.ar)
    this.#toggle(this.#reveal, wanted.reveal)
  }

  dispose(): void {
    for (const control of [this.#bar, this.#reveal, this.#ar]) control.remove()
  }

  #button(name: string, text: string, place: object, onClick: () => void): HTMLButtonElement {
    const button = this.layer.ownerDocument.createElement('button')
    const label = button.appendChild(this.layer.ownerDocument.createElement('span'))
    button.type = 'button'
    button.dataset['playsetButton'] = name
    button.addEventListener('click', onClick)
    setStyle(button, {
      ...BUTTON,
      padding: 0,
      background: 'none',
      pointerEvents: 'auto',
      outlineOffset: '-2px',
      ...place,
    })
    label.textContent = text
    setStyle(label, { ...PILL, display: 'inline-block' })
    return button
  }

  #toggle(control: HTMLElement, isShown: boolean): void {
    if (isShown === !!control.parentNode) return
    // The button that covers the poster lies under the others.
    if (isShown) return control === this.#reveal ? this.layer.prepend(control) : this.layer.append(control)
    // The focus stays in the embed, so that the next Enter activates it.
    if (control.matches(':focus')) this.layer.parentElement?.focus({ preventScroll: true })
    control.remove()
  }
}
