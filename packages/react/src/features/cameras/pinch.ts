/** Fingers closer than this, in CSS pixels, count as this far apart. */
const MIN_SPAN = 8

/** Watches for a pinch of two fingers on a canvas, while it is enabled. `world.input` follows only one finger. */
export class Pinch {
  /** How many times further apart the fingers are than at the last `reset`. */
  spread = 1
  /** Whether two fingers were down at any time since the last `reset`. */
  isActive = false
  readonly #fingers = new Map<number, PointerEvent>()
  #listeners: AbortController | undefined

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onChange: () => void,
  ) {}

  reset(): void {
    this.spread = 1
    this.isActive = this.#fingers.size > 1
  }

  /** Does nothing where the canvas is not on a page, as under `renderGame`. */
  setEnabled(isEnabled: boolean): void {
    const wasEnabled = this.#listeners !== undefined
    if (isEnabled === wasEnabled || !this.canvas?.ownerDocument) return
    this.#listeners?.abort()
    this.#listeners = isEnabled ? new AbortController() : undefined
    this.#fingers.clear()
    this.reset()
    if (this.#listeners) this.#listen(this.#listeners.signal)
  }

  #listen(signal: AbortSignal): void {
    const { canvas } = this
    const fingers = this.#fingers
    const options = { signal, capture: true }
    const press = (event: PointerEvent): void => {
      if (event.pointerType !== 'touch') return
      // A primary finger starts a gesture, so any finger that is still listed was lifted without an event.
      if (event.isPrimary) fingers.clear()
      fingers.set(event.pointerId, event)
      this.isActive ||= fingers.size > 1
    }
    const move = (event: PointerEvent): void => {
      if (!fingers.has(event.pointerId)) return
      const before = this.#span()
      fingers.set(event.pointerId, event)
      this.spread *= this.#span() / before
      this.onChange()
    }
    const lift = ({ pointerId }: PointerEvent): void => {
      if (fingers.delete(pointerId)) this.onChange()
    }
    canvas.addEventListener('pointerdown', press, options)
    canvas.ownerDocument.addEventListener('pointermove', move, options)
    canvas.ownerDocument.addEventListener('pointerup', lift, options)
    canvas.ownerDocument.addEventListener('pointercancel', lift, options)
  }

  /** The distance between the first two fingers, in CSS pixels. */
  #span(): number {
    const [a, b = a] = this.#fingers.values()
    return Math.max(MIN_SPAN, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY))
  }
}
