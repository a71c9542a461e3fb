/** Mouse movement, in CSS pixels, beyond which a press was a drag and not a click. */
const CLICK_SLOP = 4

/** While it is enabled, a click on the canvas captures the mouse, and Escape releases it. */
export class PointerLock {
  #listeners: AbortController | undefined

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** Does nothing where there is no pointer lock, as on most phones and under `renderGame`. */
  setEnabled(isEnabled: boolean): void {
    const wasEnabled = this.#listeners !== undefined
    if (isEnabled === wasEnabled || !this.canvas?.requestPointerLock) return
    this.#listeners?.abort()
    this.#listeners = isEnabled ? new AbortController() : undefined
    if (this.#listeners) this.#listen(this.#listeners.signal)
    else this.#release()
  }

  #listen(signal: AbortSignal): void {
    const { canvas } = this
    let press: PointerEvent | undefined
    const notePress = (event: PointerEvent): void => {
      press = event
    }
    const lockOnClick = ({ clientX, clientY }: MouseEvent): void => {
      if (press?.pointerType !== 'mouse') return
      if (Math.hypot(clientX - press.clientX, clientY - press.clientY) > CLICK_SLOP) return
      // Browsers refuse for a moment after Escape, and in sandboxed frames. Dragging still works then.
      Promise.resolve(canvas.requestPointerLock()).catch(() => {})
    }
    const releaseOnEscape = ({ code }: KeyboardEvent): void => {
      if (code === 'Escape') this.#release()
    }
    canvas.addEventListener('pointerdown', notePress, { signal })
    canvas.addEventListener('click', lockOnClick, { signal })
    canvas.ownerDocument.addEventListener('keydown', releaseOnEscape, { signal })
  }

  #release(): void {
    const root = this.canvas.getRootNode() as Document | ShadowRoot
    if (root.pointerLockElement === this.canvas) this.canvas.ownerDocument.exitPointerLock()
  }
}
