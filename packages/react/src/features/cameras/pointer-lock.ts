/** Mouse movement, in CSS pixels, beyond which a press was a drag and not a click. */
const CLICK_SLOP = 4

/** Captures the mouse on a click on the canvas, while that is wanted. Escape lets it go. */
export class PointerLock {
  #stop: AbortController | undefined

  constructor(private readonly canvas: HTMLCanvasElement) {}

  setWanted(wanted: boolean): void {
    const { canvas } = this
    if (wanted === (this.#stop !== undefined) || !canvas?.requestPointerLock) return
    this.#stop?.abort()
    this.#stop = wanted ? new AbortController() : undefined
    if (!this.#stop) return this.#release()

    const options = { signal: this.#stop.signal }
    let pressed: PointerEvent | undefined
    const lockOnClick = ({ clientX, clientY }: MouseEvent): void => {
      if (pressed?.pointerType !== 'mouse') return
      if (Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > CLICK_SLOP) return
      // Browsers refuse for a moment after Escape, and in sandboxed frames. Dragging still works then.
      Promise.resolve(canvas.requestPointerLock()).catch(() => {})
    }
    canvas.addEventListener('pointerdown', (event) => (pressed = event), options)
    canvas.addEventListener('click', lockOnClick, options)
    canvas.ownerDocument.addEventListener('keydown', ({ code }) => code === 'Escape' && this.#release(), options)
  }

  #release(): void {
    const root = this.canvas.getRootNode() as Document | ShadowRoot
    if (root.pointerLockElement === this.canvas) this.canvas.ownerDocument.exitPointerLock()
  }
}
