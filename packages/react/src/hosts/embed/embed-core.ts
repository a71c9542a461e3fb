import { messageOf, PlaysetError } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { noWebGLError } from '../game/no-webgl-error.js'
import { Viewer } from '../viewer/viewer.js'
import { watchActivation } from './activation.js'
import { ArLauncher } from './ar-launcher.js'
import type { EmbedController } from './embed-controller.js'
import { EmbedControls } from './embed-controls.js'
import { Handle } from './embed-handle.js'
import type { EmbedOptions } from './embed-options.js'
import { LoadProgress } from './load-progress.js'
import { watchPage, type PageState } from './page-watch.js'

/** What a host renders from. Each change makes a new object. */
export interface EmbedState {
  /** `'failed'` is an embed that has stopped, or has nothing to show because its files failed. */
  readonly status: 'loading' | 'ready' | 'failed'
  /** Whether it is to have a canvas and content. */
  readonly isMounted: boolean
  /** Whether it may draw frames. */
  readonly isRunning: boolean
  /** Whether the user has chosen to use it, so that it takes keys, the wheel and touch. */
  readonly isActive: boolean
  /** Whether the user prefers reduced motion and has not activated it, so that nothing may move by itself. */
  readonly isMotionReduced: boolean
  /** Whether it has stopped for good, after a throw or for lack of WebGL. */
  readonly hasStopped: boolean
  /** Whether it waits for a click before it loads. */
  readonly awaitsReveal: boolean
  /** What `play` or `pause` last asked for, until the `paused` option changes. */
  readonly isPausedByCall: boolean | undefined
  readonly canActivateAR: boolean
}

export const FIRST_STATE: EmbedState = {
  status: 'loading',
  isMounted: false,
  isRunning: false,
  isActive: false,
  isMotionReduced: false,
  hasStopped: false,
  awaitsReveal: false,
  isPausedByCall: undefined,
  canActivateAR: false,
}

/** An embed's options, with those that its world has too and those that only `<playset-view>` gives. */
export interface CoreOptions extends EmbedOptions {
  readonly paused?: boolean | undefined
  readonly onError?: ((error: PlaysetError) => void) | undefined
  /** The model's URL, where that is known before it loads. */
  readonly src?: string | undefined
  /** Whether the page has its own button for AR. */
  readonly hasArButton?: boolean | undefined
  /** Whether the page has its own poster, which then says what a click does. */
  readonly hasOwnPoster?: boolean | undefined
  /** Whether the page has its own progress bar. */
  readonly hasProgressBar?: boolean | undefined
}

/** What the state is worked out from, besides the options. */
interface Facts extends PageState, Pick<EmbedState, 'isActive' | 'hasStopped' | 'isPausedByCall'> {
  readonly isRevealed: boolean
  /** Whether files load or the content settles, for the first time or again. */
  readonly isLoading: boolean
  /** How the last loading ended. */
  readonly outcome: 'ready' | 'failed' | undefined
}

/**
 * One embed on its page: when it loads, runs and takes input, and its progress bar and buttons. A host renders the box
 * from `state`, and while that `isMounted` gives it a canvas with an `EmbedController`.
 */
export class EmbedCore {
  readonly handle = new Handle(this)
  readonly viewer: Viewer = new Viewer({
    // Not within the frame, so that what the page throws does not stop the embed.
    onCameraChange: (change) => queueMicrotask(() => this.options.onCameraChange?.(change)),
    onError: (error) => (this.options.onError ?? console.error)(error),
  })
  options: CoreOptions = {}
  state = FIRST_STATE
  /** Set while the embed has a canvas. */
  controller: EmbedController | undefined
  /** Set while the embed is on a page. */
  ar: ArLauncher | undefined
  #facts: Facts = {
    isNear: false,
    isInSight: false,
    isTabHidden: false,
    prefersReducedMotion: false,
    isActive: false,
    hasStopped: false,
    isPausedByCall: undefined,
    isRevealed: false,
    isLoading: true,
    outcome: undefined,
  }
  readonly #listeners = new Set<() => void>()
  /** Those who wait for the next finished picture. */
  readonly #waiting: ((isDrawn: boolean) => void)[] = []
  #controls: EmbedControls | undefined
  #progress: LoadProgress | undefined
  #hasToldLoad = false
  /** The model that showed when loading last ended. */
  #loadedSrc: string | undefined
  /** The options as the last complete frame showed them. */
  #shown: EmbedOptions = {}

  get src(): string | undefined {
    return this.options.src ?? this.controller?.models.src
  }

  /** Calls `listener` after each change of the state or the options. Gives a function that stops it. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** `rewritten` names the options that the page has just set, whether or not to another value. */
  configure(options: CoreOptions, rewritten?: readonly string[]): void {
    const isPausedByCall = options.paused === this.options.paused ? this.#facts.isPausedByCall : undefined
    this.options = options
    this.viewer.setOptions(options, rewritten)
    this.note({ isPausedByCall })
  }

  /** Follows the page until the function that it gives is called. `layer` is an empty child of the box, over the rest. */
  attach(box: HTMLElement, layer: HTMLElement): () => void {
    this.#controls = new EmbedControls(layer, this.handle)
    this.ar = new ArLauncher(layer, this)
    if (typeof WebGL2RenderingContext === 'undefined') this.onNoWebGL()
    const stops = [
      watchPage(box, (change) => this.note(change)),
      watchActivation(box, (isActive) => this.note({ isActive })),
    ]
    return () => {
      for (const stop of stops) stop()
      this.#progress?.stop()
      this.#controls?.dispose()
      this.ar?.dispose()
      this.#progress = undefined
      this.#controls = undefined
      this.ar = undefined
      // Not at once, since StrictMode attaches again.
      queueMicrotask(() => !this.#controls && this.#answerWaiting(false))
    }
  }

  /** Stops the embed when a system of the world throws. Gives a function that ends the watch. */
  watchWorld({ faults }: WorldInternals): () => void {
    // In a microtask, because a game's listener may throw in the middle of a React commit.
    const notice = ({ code }: PlaysetError): void => {
      if (code === 'SYSTEM_FAILED') queueMicrotask(() => this.#stop())
    }
    faults.handlers.add(notice)
    return () => faults.handlers.delete(notice)
  }

  /** Passes on an error of the world, unless it only says that the next model lacks the last one's variant. */
  reportFromWorld(error: PlaysetError, onError = this.options.onError ?? console.error): void {
    if (error.code !== 'UNKNOWN_VARIANT' || !this.controller?.models.inheritsVariant(error.url)) onError(error)
  }

  readonly isCovered = (): boolean => !this.#facts.outcome || !!this.controller?.keepsPicture

  readonly onThrow = (cause: unknown): void => {
    const message = `An embed could not be drawn, so its fallback is shown: ${messageOf(cause)}\nFix it, then give the <Embed> a new key, or the <playset-view> a new src.`
    this.#stop(cause instanceof PlaysetError ? cause : new PlaysetError('RENDER_FAILED', message, { cause }))
  }

  readonly onNoWebGL = (): void => this.#stop(noWebGLError())

  /** Says that another model is on its way, for which `onLoad` is called anew. */
  expectModel(): void {
    this.#hasToldLoad = false
    this.note({ isLoading: true, ...(this.#facts.outcome === 'failed' && { outcome: undefined }) })
  }

  /** Says that the world has files to wait for. */
  noteLoading(world: WorldInternals): void {
    if (this.#progress || !this.#controls) return
    this.#progress = new LoadProgress(world, (progress) => this.#tellProgress(progress))
    this.note({ isLoading: true })
    this.#tellProgress(0)
  }

  /** Says that the frame which is being drawn lacks nothing. */
  noteComplete(outcome: 'ready' | 'failed'): void {
    const { isLoading, outcome: before } = this.#facts
    if (isLoading || outcome !== before) this.note({ isLoading: false, outcome })
    // The page hears of it once the frame has been drawn, and what it throws does not stop the embed.
    this.#endProgress()
    if (isLoading && outcome === 'ready') {
      const { src } = this
      // An `<Embed>` is not told that its model changes, as the element is.
      if (src && this.#loadedSrc && src !== this.#loadedSrc) this.#hasToldLoad = false
      this.#loadedSrc = src ?? this.#loadedSrc
    }
    if (outcome === 'ready' && !this.#hasToldLoad) {
      this.#hasToldLoad = true
      queueMicrotask(() => this.options.onLoad?.())
    }
    const { options } = this
    const shown = this.#shown
    this.#shown = options
    if (options.variantName !== shown.variantName) queueMicrotask(() => options.onVariantApplied?.())
    if (options.environmentImage !== shown.environmentImage || options.skyboxImage !== shown.skyboxImage)
      queueMicrotask(() => options.onEnvironmentChange?.())
    this.#answerWaiting(outcome === 'ready')
  }

  /** Loads and draws the embed, also out of sight. Gives whether there then is a picture. */
  nextPicture(): Promise<boolean> {
    if (this.state.hasStopped) return Promise.resolve(false)
    // A hidden tab gets no frames.
    if (this.#facts.isTabHidden && !this.#facts.isLoading) return Promise.resolve(this.state.status === 'ready')
    return new Promise((resolve) => {
      this.#waiting.push(resolve)
      this.note({ isRevealed: true })
      this.controller?.host.invalidate()
    })
  }

  note(change: Partial<Facts>): void {
    this.#facts = { ...this.#facts, ...change }
    this.refresh()
  }

  /** Works out the state again, and tells the listeners. */
  refresh(): void {
    const { isActive, hasStopped, isPausedByCall, ...facts } = this.#facts
    const { loading, reveal, hasArButton, hasOwnPoster } = this.options
    const isAskedFor = this.#waiting.length > 0
    const isWanted = facts.isNear || loading === 'eager' || isAskedFor
    const awaitsReveal = reveal === 'manual' && !facts.isRevealed && !this.state.isMounted && !hasStopped
    const state: EmbedState = {
      isActive,
      hasStopped,
      isPausedByCall,
      awaitsReveal,
      status: hasStopped ? 'failed' : (facts.outcome ?? 'loading'),
      isMounted: !hasStopped && (this.state.isMounted || (!!this.#controls && isWanted && !awaitsReveal)),
      // Drawers request their files during frames, so an embed that is nearly in sight runs until it has loaded.
      isRunning: !facts.isTabHidden && (facts.isInSight || isAskedFor || (isWanted && facts.isLoading)),
      isMotionReduced: facts.prefersReducedMotion && !isActive,
      canActivateAR: this.ar?.link !== undefined,
    }
    this.viewer.isActive = isActive
    this.viewer.isMotionReduced = facts.prefersReducedMotion
    const names = Object.keys(state) as (keyof EmbedState)[]
    if (names.some((name) => state[name] !== this.state[name])) this.state = state
    this.#controls?.showButtons({
      reveal: awaitsReveal,
      revealLabel: !hasOwnPoster,
      ar: state.canActivateAR && !hasArButton,
    })
    for (const listener of this.#listeners) listener()
  }

  /** The first cause is reported, to this embed alone even if its world is shared. */
  #stop(error?: PlaysetError): void {
    if (this.#facts.hasStopped) return
    this.note({ hasStopped: true })
    this.#endProgress()
    this.#answerWaiting(false)
    const report = this.options.onError ?? console.error
    if (error) report(error)
  }

  #tellProgress(totalProgress: number): void {
    this.#controls?.showProgress(totalProgress < 1 && !this.options.hasProgressBar ? totalProgress : undefined)
    queueMicrotask(() => this.options.onProgress?.({ totalProgress }))
  }

  #endProgress(): void {
    if (!this.#progress) return
    this.#progress.stop()
    this.#progress = undefined
    this.#tellProgress(1)
  }

  #answerWaiting(isDrawn: boolean): void {
    if (this.#waiting.length === 0) return
    for (const answer of this.#waiting.splice(0)) answer(isDrawn)
    this.refresh()
  }
}
