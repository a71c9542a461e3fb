/** Fingers closer than this, in CSS pixels, count as this far apart. */
const MIN_SPAN = 8

/** Watches for two fingers on the canvas, while that is wanted. The game's input follows only one. */
export class Pinch {
  /** How many times further apart the fingers are than at the last `reset`. */
  spread = 1
  /** Whether two fingers were down at any time since the last `reset`. */
  isActive = false
  readonly #fingers = new Map<number, PointerEvent>()
  #stop: AbortController | undefined

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onChange: () => void,
  ) {}

  reset(): void {
    this.spread = 1
    this.isActive = this.#fingers.size > 1
  }

  setWanted(wanted: boolean): void {
    if (wanted === (this.#stop !== undefined) || !this.canvas?.ownerDocument) return
    this.#stop?.abort()
    this.#stop = wanted ? new AbortController() : undefined
    this.#fingers.clear()
    this.reset()
    if (this.#stop) this.#listen(this.#stop.signal)
  }

  #listen(signal: AbortSignal): void {
    const { canvas } = this
    const fingers = this.#fingers
    const options = { signal, capture: true }
    const press = (event: PointerEvent): void => {
      if (event.pointerType !== 'touch') return
      // The first finger of a gesture: any other went up unheard.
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

  #span(): number {
    const [a, b = a] = this.#fingers.values()
    return Math.max(MIN_SPAN, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY))
  }
}
