import type { Camera, Scene, WebGLRenderer } from 'three'
import { chainCallback } from '../view/chain-callback.js'
import type { ViewInternals } from '../view/view-internals.js'
import { DrawArea } from './draw-area.js'
import { renderView } from './render-view.js'
import { hostSceneOf } from './scene-switch.js'
import { TextureRenderer } from './texture-renderer.js'

/**
 * Renders all of a main view's `views` whenever its host renders the scene with the main camera: textures before, and
 * further viewports after. So it does not matter who renders, or to what: fiber, an embed, or an effect composer.
 */
export class Compositor {
  readonly #scene: Scene
  readonly #area = new DrawArea()
  readonly #textures = new TextureRenderer()
  readonly #stops: (() => void)[]
  #areTexturesDue = false
  /** Whether a render with the main camera has begun and not ended. */
  #isRendering = false

  constructor(private readonly main: ViewInternals) {
    this.#scene = hostSceneOf(main) as Scene
    this.#stops = [
      chainCallback(this.#scene, 'onBeforeRender', (renderer, _, camera) => this.#before(renderer, camera)),
      chainCallback(this.#scene, 'onAfterRender', (renderer, _, camera) => this.#after(renderer, camera)),
    ]
  }

  beginFrame(): void {
    this.#areTexturesDue = true
    // The last render threw.
    if (this.#isRendering) this.#endMainView(this.main.renderer)
  }

  dispose(): void {
    if (this.#isRendering) this.#endMainView(this.main.renderer)
    for (const stop of this.#stops) stop()
    this.#textures.dispose()
  }

  #before(renderer: WebGLRenderer, camera: Camera): void {
    const { main } = this
    if (this.#areTexturesDue) {
      this.#areTexturesDue = false
      this.#textures.render(renderer, main.views, this.#scene)
      // A view's objects may set up the renderer as their matrices are updated, which the other views have now undone.
      main.root.updateMatrixWorld()
    }
    if (camera !== main.camera || this.#isRendering) return
    this.#isRendering = true
    main.overlay.visible = false
    main.sceneSwitch!.enter()
    this.#area.save(renderer)
    // It does not clip, so that the host's clearing also covers what no viewport does.
    this.#area.narrow(renderer, main.settings.viewport!, false)
  }

  #endMainView(renderer: WebGLRenderer): void {
    this.#isRendering = false
    this.#area.restore(renderer)
    this.main.sceneSwitch!.leave()
    this.main.overlay.visible = true
  }

  #after(renderer: WebGLRenderer, camera: Camera): void {
    const { views } = this.main
    if (camera !== this.main.camera || !this.#isRendering) return
    this.#endMainView(renderer)
    const { info } = renderer
    const { autoReset } = info
    // The frame's counts of draw calls and triangles then take in all viewports.
    info.autoReset = false
    this.#area.save(renderer)
    try {
      for (let i = 1; i < views.length; i++) if (views[i].settings.viewport) this.#renderViewport(renderer, views[i])
    } finally {
      this.#area.restore(renderer)
      this.#renderOverlay(renderer)
      info.autoReset = autoReset
    }
  }

  #renderViewport(renderer: WebGLRenderer, view: ViewInternals): void {
    const { viewport, background } = view.settings
    const target = renderer.getRenderTarget()
    const resolvesDepth = target?.resolveDepthBuffer ?? false
    // An effect's pass may render the scene with one material, or for some of three's own layers.
    view.scene.overrideMaterial = this.#scene.overrideMaterial
    view.camera.layers.mask = this.main.camera.layers.mask
    // Effects that read depth should find that of what shows through a HUD.
    if (target && background?.opacity === 0) target.resolveDepthBuffer = false
    this.#area.narrow(renderer, viewport!, true)
    try {
      renderView(renderer, view, this.#scene, background === undefined)
    } finally {
      view.scene.overrideMaterial = null
      if (target) target.resolveDepthBuffer = resolvesDepth
    }
  }

  #renderOverlay(renderer: WebGLRenderer): void {
    const { overlay, camera } = this.main
    const { autoClear } = renderer
    if (overlay.children.length === 0 || this.#scene.overrideMaterial) return
    renderer.autoClear = false
    renderer.render(overlay, camera)
    renderer.autoClear = autoClear
  }
}
