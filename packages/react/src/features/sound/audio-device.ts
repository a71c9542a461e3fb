import { SharedCache, type Shared } from '#core'
import { createListen } from '../../hosts/input/listen.js'

/** Between them, they have what each browser counts as a gesture. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown', 'click'] as const

/** Of the context and of every decoded file. Where they differ, browsers resample each voice, and coarsely. */
export const SAMPLE_RATE = 48_000

const LIMIT_DECIBELS = -2
const LIMIT_RATIO = 20

/** A page's one AudioContext, which all its games share. It is made at a gesture, or for a sound that follows one. */
export class AudioDevice {
  /** Told when sound may have become possible. */
  readonly listeners = new Set<() => void>()
  #output: GainNode | undefined
  #context: AudioContext | undefined
  #sawGesture = false
  readonly #undo: (() => void)[] = []

  constructor() {
    const listen = createListen(this.#undo)
    for (const type of GESTURES) listen(window, type, (event) => event.isTrusted && this.#unlock())
    listen(document, 'visibilitychange', () => this.#followPage())
  }

  /** The gesture may be older than this device, as when a key press causes a game's first sound. */
  get isUnlocked(): boolean {
    return navigator.userActivation?.hasBeenActive ?? this.#sawGesture
  }

  /** Where to connect a sound, or `undefined` while none can be heard. */
  open(): AudioNode | undefined {
    if (!this.#context && this.isUnlocked) this.#createContext()
    return this.#context?.state === 'running' && !document.hidden ? this.#output : undefined
  }

  dispose(): void {
    for (const step of this.#undo) step()
    const context = this.#context
    // Not at once, so that the last sounds can fade out.
    if (context) setTimeout(() => void context.close().catch(() => {}), 100)
  }

  /** Safari starts a context only at a gesture, so this cannot wait for a sound. That holds too once it is `interrupted`. */
  #unlock(): void {
    this.#sawGesture = true
    this.open()
    if (this.#context?.state !== 'running') this.#followPage()
  }

  #followPage(): void {
    // Either is refused only by a context that is closed or has no device, which stays silent.
    void (document.hidden ? this.#context?.suspend() : this.#context?.resume())?.catch(() => {})
    this.#tell()
  }

  #tell(): void {
    for (const listener of this.listeners) listener()
  }

  #createContext(): void {
    const context = (this.#context = new AudioContext({ sampleRate: SAMPLE_RATE }))
    const limiter = new DynamicsCompressorNode(context, {
      threshold: LIMIT_DECIBELS,
      ratio: LIMIT_RATIO,
      knee: 0,
      attack: 0,
      release: 0.1,
    })
    // A compressor makes up for 0.6 of what it takes from a full-scale signal. Undone, quiet sounds pass unchanged.
    const trim = new GainNode(context, { gain: 10 ** ((0.6 * LIMIT_DECIBELS * (1 - 1 / LIMIT_RATIO)) / 20) })
    this.#output = new GainNode(context)
    this.#output.connect(limiter).connect(trim).connect(context.destination)
    const tell = (): void => this.#tell()
    context.addEventListener('statechange', tell)
    this.#undo.push(() => context.removeEventListener('statechange', tell))
    if (document.hidden) this.#followPage()
  }
}

const devices = /* @__PURE__ */ new SharedCache<AudioDevice>()

/** `undefined` where there is no Web Audio, as in Node. */
export function claimAudioDevice(): Shared<AudioDevice> | undefined {
  if (typeof AudioContext === 'undefined') return undefined
  return devices.acquire(window, () => new AudioDevice())
}
