function textInputOf({ target }: Event): HTMLInputElement | undefined {
  const input = target as HTMLInputElement
  return input.localName === 'input' && input.type === 'text' ? input : undefined
}

/**
 * Follows the typing in Leva's inputs. Leva commits an input's text on every blur and Enter, which for a live value
 * would write back an old, rounded one, so those events are kept from it unless something was typed.
 */
export class Typing {
  /** The input that a refresh must leave alone: from when it is entered until it is committed. */
  held: HTMLInputElement | undefined
  #typedIn: HTMLInputElement | undefined

  /** Gives a function that stops it. */
  attach(element: HTMLElement): () => void {
    const listening = new AbortController()
    const listen = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => element.addEventListener(type, listener, { capture: true, signal: listening.signal })

    for (const type of ['focus', 'pointerdown', 'keydown'] as const) {
      listen(type, (event) => void (this.held = textInputOf(event) ?? this.held))
    }
    listen('input', (event) => void (this.held = this.#typedIn = textInputOf(event)))
    listen('blur', (event) => this.#commit(event))
    listen('keypress', (event) => event.key === 'Enter' && this.#commit(event))
    return () => listening.abort()
  }

  /** An edit has replaced whatever was typed. */
  settle(): void {
    this.#typedIn = undefined
  }

  #commit(event: Event): void {
    const input = textInputOf(event)
    if (!input) return
    if (input !== this.#typedIn) event.stopPropagation()
    this.held = this.#typedIn = undefined
  }
}
