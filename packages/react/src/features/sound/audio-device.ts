import { SharedCache, type Shared } from '#core'

/** Browsers allow audio only after a user gesture, and differ in which of these events count as one. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown', 'click'] as const

/** For the context and every decoded file. If those differed, browsers would resample each voice, at low quality. */
export const SAMPLE_RATE = 48_000

/** The threshold and ratio of the limiter, which keeps many loud sounds from clipping. */
const LIMIT_DECIBELS = -2
const LIMIT_RATIO = 20

/** How long the context outlives its last user, so that the last sounds can fade out. */
const CLOSE_DELAY_MILLISECONDS = 100

/** A page's one AudioContext, which all its games share. The context is not made before a user gesture. */
export class AudioDevice {
  /** Told when sound may have become possible. */
  readonly listeners = new Set<() => void>()
  #output: GainNode | undefined
  #context: AudioContext | undefined
  #sawGesture = false
  readonly #disposal = new AbortController()

  constructor() {
    // Listeners capture, so that nothing in the page can hide a gesture.
    const options = { signal: this.#disposal.signal, capture: true }
    const onGesture = (event: Event): void => {
      if (event.isTrusted) this.#unlock()
    }
    for (const type of GESTURES) window.addEventListener(type, onGesture, options)
    document.addEventListener('visibilitychange', () => this.#followVisibility(), options)
  }

  /** Whether there has been a gesture. It may be older than this device, as when a key causes a game's first sound. */
  get isUnlocked(): boolean {
    return navigator.userActivation?.hasBeenActive ?? this.#sawGesture
  }

  /** Where to connect a sound, or `undefined` while none can be heard. */
  open(): AudioNode | undefined {
    if (!this.#context && this.isUnlocked) this.#createContext()
    return this.#context?.state === 'running' && !document.hidden ? this.#output : undefined
  }

  dispose(): void {
    this.#disposal.abort()
    const context = this.#context
    if (context) setTimeout(() => context.close().catch(() => {}), CLOSE_DELAY_MILLISECONDS)
  }

  /** Safari starts a context, or resumes an `interrupted` one, only during a gesture. So this cannot wait for a sound. */
  #unlock(): void {
    this.#sawGesture = true
    this.open()
    if (this.#context?.state !== 'running') this.#followVisibility()
  }

  #followVisibility(): void {
    const change = document.hidden ? this.#context?.suspend() : this.#context?.resume()
    // It fails only for a context that is closed or has no output device, which then stays silent.
    change?.catch(() => {})
    this.#notify()
  }

  #notify(): void {
    for (const listener of this.listeners) listener()
  }

  #createContext(): void {
    const context = new AudioContext({ sampleRate: SAMPLE_RATE })
    this.#context = context
    const limiter = new DynamicsCompressorNode(context, {
      threshold: LIMIT_DECIBELS,
      ratio: LIMIT_RATIO,
      knee: 0,
      attack: 0,
      release: 0.1,
    })
    // A compressor adds make-up gain: 0.6 of the decibels that it takes from a full-scale signal. This removes that gain
    // again, so that quiet sounds pass unchanged.
    const trim = new GainNode(context, { gain: 10 ** ((0.6 * LIMIT_DECIBELS * (1 - 1 / LIMIT_RATIO)) / 20) })
    this.#output = new GainNode(context)
    this.#output.connect(limiter).connect(trim).connect(context.destination)
    context.addEventListener('statechange', () => this.#notify(), { signal: this.#disposal.signal })
    if (document.hidden) this.#followVisibility()
  }
}

const devices = /* @__PURE__ */ new SharedCache<AudioDevice>()

/** `undefined` where there is no Web Audio, as in Node. */
export function acquireAudioDevice(): Shared<AudioDevice> | undefined {
  if (typeof AudioContext === 'undefined') return undefined
  return devices.acquire(window, () => new AudioDevice())
}
