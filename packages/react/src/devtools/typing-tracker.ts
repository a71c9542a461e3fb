function textInputOf({ target }: Event): HTMLInputElement | undefined {
  const input = target as HTMLInputElement
  return input.localName === 'input' && input.type === 'text' ? input : undefined
}

/**
 * Follows the typing in Leva's inputs. Leva commits an input's text on every blur and Enter, which for a live value
 * would write back an old, rounded one, so those events are kept from it unless something was typed.
 */
export class TypingTracker {
  /** The input that a refresh must leave alone: from when it is entered until it is committed. */
  activeInput: HTMLInputElement | undefined
  #typedIn: HTMLInputElement | undefined

  /** Listens to the inputs inside an element. Returns a function that stops listening. */
  attach(element: HTMLElement): () => void {
    const listening = new AbortController()
    const listen = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => element.addEventListener(type, listener, { capture: true, signal: listening.signal })

    for (const type of ['focus', 'pointerdown', 'keydown'] as const) {
      listen(type, (event) => {
        this.activeInput = textInputOf(event) ?? this.activeInput
      })
    }
    listen('input', (event) => {
      this.#typedIn = textInputOf(event)
      this.activeInput = this.#typedIn
    })
    listen('blur', (event) => this.#commit(event))
    listen('keypress', (event) => event.key === 'Enter' && this.#commit(event))
    return () => listening.abort()
  }

  /** Call this when an edit has replaced whatever was typed. */
  discardTyping(): void {
    this.#typedIn = undefined
  }

  #commit(event: Event): void {
    const input = textInputOf(event)
    if (!input) return
    if (input !== this.#typedIn) event.stopPropagation()
    this.activeInput = undefined
    this.#typedIn = undefined
  }
}
