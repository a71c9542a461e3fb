import { PerspectiveCamera, Scene, type WebGLRenderer } from 'three'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { ViewInternals } from '../../render/view/view-internals.js'
import { EmbedController, type EmbedHost } from '../embed/embed-controller.js'
import type { EmbedCore } from '../embed/embed-core.js'
import { HostedView } from '../game/hosted-view.js'

/** More pixels than this for each CSS pixel cost time, and look no better. */
const MAX_PIXEL_RATIO = 2

/** Draws the frames of a `<playset-view>` on demand, as a fiber root does for an `<Embed>`. */
export class ViewCanvas implements EmbedHost {
  readonly camera = new PerspectiveCamera()
  readonly canvas: HTMLCanvasElement
  readonly touchTargets: readonly HTMLElement[]
  readonly hasOwnControls = false
  readonly view: ViewInternals
  readonly controller: EmbedController
  /** Runs at the start of each frame. */
  onFrame: (() => void) | undefined
  readonly #size = { width: 0, height: 0 }
  readonly #hosted: HostedView
  readonly #resizeObserver = new ResizeObserver(() => this.#measure())
  readonly #detach: () => void
  #pixelRatio = 0
  #isRunning = false
  #request: number | undefined
  #lastTime = 0

  constructor(
    private readonly core: EmbedCore,
    readonly world: WorldInternals,
    private readonly renderer: WebGLRenderer,
    private readonly box: HTMLElement,
  ) {
    const { camera } = this
    this.canvas = renderer.domElement
    this.touchTargets = [this.canvas]
    this.#hosted = new HostedView(world, { renderer, scene: new Scene(), camera, size: this.#size }, this.invalidate)
    this.view = this.#hosted.view
    this.view.element = box
    this.controller = new EmbedController(core, this)
    this.#detach = this.controller.attach(box)
    this.#resizeObserver.observe(box)
    this.#measure()
  }

  readonly invalidate = (): void => {
    if (this.#isRunning) this.#request ??= requestAnimationFrame(this.#draw)
  }

  setRunning(isRunning: boolean): void {
    this.#isRunning = isRunning
    // The time for which it was stopped does not count.
    this.#lastTime = performance.now()
    if (this.#request !== undefined) cancelAnimationFrame(this.#request)
    this.#request = undefined
  }

  dispose(): void {
    this.setRunning(false)
    this.#resizeObserver.disconnect()
    this.#detach()
    this.#hosted.dispose()
    this.renderer.dispose()
  }

  /** Takes the size in the layout, which neither scrolling nor a transform changes. A hidden box keeps its last size. */
  #measure(): void {
    const size = this.#size
    const { clientWidth, clientHeight } = this.box
    size.width = clientWidth || size.width || 1
    size.height = clientHeight || size.height || 1
    this.#pixelRatio = devicePixelRatio
    this.renderer.setDrawingBufferSize(
      size.width,
      size.height,
      Math.min(Math.max(devicePixelRatio, 1), MAX_PIXEL_RATIO),
    )
    this.camera.aspect = size.width / size.height
    this.camera.updateProjectionMatrix()
    this.invalidate()
  }

  readonly #draw = (time: number): void => {
    const { controller, view } = this
    const seconds = Math.max(0, time - this.#lastTime) / 1000
    this.#request = undefined
    this.#lastTime = time
    try {
      if (devicePixelRatio !== this.#pixelRatio) this.#measure()
      this.onFrame?.()
      controller.beforeViewUpdate(seconds)
      this.#hosted.update(seconds, 'demand')
      controller.afterViewUpdate()
      this.renderer.render(view.scene, view.camera)
    } catch (thrown) {
      this.core.onThrow(thrown)
    }
  }
}
