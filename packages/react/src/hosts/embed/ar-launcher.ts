import { arLink, NO_AR_HASH, viewerOf, type ArLink } from './ar-links.js'
import type { EmbedOptions } from './embed-options.js'

/** What Quick Look sends to the link that opened it, when its banner is tapped. */
const BANNER_TAPPED = '_apple_ar_quicklook_button_tapped'

interface ArOwner {
  readonly options: EmbedOptions
  /** The URL of the model. */
  readonly src: string | undefined
  /** Called when the link has gone. */
  refresh(): void
}

/** Opens an embed's model in the phone's own viewer. */
export class ArLauncher {
  #anchor: HTMLAnchorElement | undefined
  #hasFailed = false

  constructor(
    private readonly layer: HTMLElement,
    private readonly owner: ArOwner,
  ) {}

  get link(): ArLink | undefined {
    const { options } = this.owner
    if (!options.ar || this.#hasFailed) return undefined
    const document = this.layer.ownerDocument
    const { URL: pageUrl, baseURI: baseUrl } = document
    return arLink(options, { src: this.owner.src, pageUrl, baseUrl, viewer: viewerOf(document) })
  }

  /** Does nothing without a link. A browser follows it only during a click or a key press. */
  open(): void {
    const { link } = this
    if (!link) return
    this.#anchor ??= this.#createAnchor()
    this.#anchor.href = link.href
    this.#anchor.rel = link.mode === 'quick-look' ? 'ar' : ''
    if (link.mode === 'scene-viewer') addEventListener('hashchange', this.#onHashChange)
    this.#anchor.click()
  }

  dispose(): void {
    this.#anchor?.remove()
    removeEventListener('hashchange', this.#onHashChange)
  }

  #createAnchor(): HTMLAnchorElement {
    const document = this.layer.ownerDocument
    // Quick Look answers only a link that is on the page, and opens in place only for one that holds an image.
    const anchor = this.layer.appendChild(document.createElement('a'))
    anchor.append(document.createElement('img'))
    anchor.style.display = 'none'
    // A router that handles all the links of a page must not take this one.
    anchor.addEventListener('click', (event) => event.stopPropagation())
    anchor.addEventListener('message', (event) => {
      if ((event as MessageEvent).data === BANNER_TAPPED) this.owner.options.onQuickLookButtonTapped?.()
    })
    return anchor
  }

  readonly #onHashChange = (): void => {
    removeEventListener('hashchange', this.#onHashChange)
    if (location.hash !== NO_AR_HASH) return
    history.back()
    this.#hasFailed = true
    this.owner.refresh()
    this.owner.options.onArStatus?.({ status: 'failed' })
  }
}
