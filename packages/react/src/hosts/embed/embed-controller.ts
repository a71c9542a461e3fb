import { Box3, type PerspectiveCamera } from 'three'
import { Transform, type World } from '#core'
import { boundsOfView } from '../../render/picking/bounds-of.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { forceTouchAction } from './activation.js'
import type { EmbedCore, EmbedState } from './embed-core.js'
import { EmbedLook } from './embed-look.js'
import { EmbedModels } from './embed-models.js'
import type { EmbedOptions } from './embed-options.js'

/** A file that has loaded may name another, and three.js children activate their places a frame late. */
const SETTLING_FRAMES = 2

/** What draws an embed's frames: a fiber root, or the loop of a `<playset-view>`. */
export interface EmbedHost {
  readonly world: World
  readonly canvas: HTMLCanvasElement
  /** The automatic camera. The view draws with another if the scene declares one. */
  readonly camera: PerspectiveCamera
  /** Missing until the scene has mounted. */
  readonly view: ViewInternals | undefined
  /** Whether the scene's own controls, such as drei's, move the camera. */
  readonly hasOwnControls: boolean
  /** The elements whose `touch-action` decides whether a finger pans the page. */
  readonly touchTargets: readonly HTMLElement[]
  /** Asks for a frame. */
  invalidate(): void
  /** Lets frames be drawn, or stops them. */
  setRunning(isRunning: boolean): void
}

/** One embed's work in each frame: it moves the camera, frames the content, and tells the core when that has loaded. */
export class EmbedController {
  readonly models: EmbedModels
  /** Whether the last picture stays, because its content has gone and what replaces it still loads. */
  keepsPicture = false
  #hasContent = false
  readonly #look: EmbedLook
  #isSuspended = false
  #mustFrame = false
  #framesToSettle = SETTLING_FRAMES
  #outcome: 'ready' | 'failed' = 'ready'
  /** The options that the models have been given. */
  #applied: EmbedOptions | undefined
  /** The loading status and entity count of the last frame. A change in them has the content framed again. */
  #status: unknown
  #entityCount = 0
  /** The model that was last framed. */
  #src: string | undefined

  constructor(
    private readonly core: EmbedCore,
    readonly host: EmbedHost,
  ) {
    this.models = new EmbedModels(host.world)
    this.#look = new EmbedLook(host.world)
  }

  /** Follows the core and the input, until the function that it gives is called. */
  attach(box: HTMLElement): () => void {
    const { core, host } = this
    let last: { state: EmbedState; options: EmbedOptions } | undefined
    let freeTouchAction: (() => void) | undefined
    const follow = (): void => {
      const { state, options } = core
      const before = last
      last = { state, options }
      if (state.isRunning !== before?.state.isRunning) {
        host.setRunning(state.isRunning)
        if (host.view) host.view.isRunning = state.isRunning
      }
      if (state.isActive !== before?.state.isActive || options.touchAction !== before.options.touchAction) {
        freeTouchAction?.()
        freeTouchAction = forceTouchAction(host.touchTargets, options.touchAction ?? (state.isActive ? 'none' : 'auto'))
      }
      if (state !== before?.state || differ(options, before.options)) host.invalidate()
    }
    // The browser can lose a 2D context too, and the picture with it.
    const redraw = (): void => host.invalidate()
    host.canvas.addEventListener('contextrestored', redraw)
    const stops = [
      core.subscribe(follow),
      core.viewer.attach({ box, canvas: host.canvas, camera: host.camera, redraw }),
      this.models.onFinish(() => queueMicrotask(() => core.options.onFinished?.())),
    ]
    core.controller = this
    follow()
    return () => {
      for (const stop of stops) stop()
      freeTouchAction?.()
      this.#look.dispose()
      host.canvas.removeEventListener('contextrestored', redraw)
      if (core.controller === this) core.controller = undefined
    }
  }

  /** While it is suspended, the content is not complete though no file may be loading. */
  setSuspended(isSuspended: boolean): void {
    this.#isSuspended = isSuspended
    this.#framesToSettle = SETTLING_FRAMES
    this.host.invalidate()
  }

  /** Frames the content as soon as it is drawn, though a file such as its variant's texture may still load. */
  frameAtOnce(): void {
    this.#mustFrame = true
  }

  /** Writes the options to the models, unless those are about to be replaced. */
  applyOptions(): void {
    const { options } = this.core
    const isCurrent = options === this.#applied && this.#framesToSettle === 0
    if (isCurrent || this.#isSuspended || this.host.world.assets.loading) return
    this.#applied = options
    this.models.apply(options)
  }

  /** Moves the camera. That comes first, because the view's labels, sprites and shadows depend on it. */
  beforeViewUpdate(seconds: number): void {
    const { host, core } = this
    if (host.view) this.#look.update(host.view, core.options)
    this.applyOptions()
    core.viewer.beforeViewUpdate(seconds, host.view?.camera === host.camera && !host.hasOwnControls)
  }

  /** Frames the content and reports its loading, now that the view knows what it will draw. */
  afterViewUpdate(): void {
    const { view } = this.host
    if (!view) return
    const { world } = view
    const status = world.assets
    const entityCount = world.query(Transform).entities.length
    const isNewStatus = status !== this.#status
    const mayHaveFilled = entityCount !== this.#entityCount && !this.#hasContent
    if (isNewStatus || mayHaveFilled) this.#framesToSettle = SETTLING_FRAMES
    this.#status = status
    this.#entityCount = entityCount
    if (isNewStatus || this.keepsPicture)
      this.keepsPicture = status.loading && this.#hasContent && !boundsOfView(view, new Box3())
    if (this.#mustFrame) this.#mustFrame = !this.core.viewer.frame(view) && status.loading
    if (!this.keepsPicture) this.core.viewer.afterViewUpdate(view)

    if (status.loading) return this.core.noteLoading(world)
    if (this.#isSuspended) return
    if (this.#framesToSettle > 0) this.#settle(view)
    if (this.#framesToSettle === 0) this.core.noteComplete(this.#outcome)
  }

  #settle(view: ViewInternals): void {
    const { world } = view
    const { src } = this.models
    // Another file may have the same box at rest, and another clip.
    this.#hasContent = this.core.viewer.frame(view, src !== this.#src)
    this.#src = src
    this.#outcome = this.#hasContent || world.assets.errors.length === 0 ? 'ready' : 'failed'
    this.#framesToSettle--
    if (this.#framesToSettle > 0) this.host.invalidate()
    // The link for AR names the model that has now loaded.
    else this.core.refresh()
  }
}

/** Whether an option differs that a frame may depend on. Callbacks and children are new in each of React's renders. */
function differ(a: object, b: object): boolean {
  const isPlain = (value: unknown): boolean => typeof value !== 'function' && typeof value !== 'object'
  return Object.keys({ ...a, ...b }).some((name) => {
    const [left, right]: unknown[] = [Reflect.get(a, name), Reflect.get(b, name)]
    return left !== right && (isPlain(left) || isPlain(right))
  })
}
