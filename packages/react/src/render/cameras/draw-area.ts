import { Vector4, type WebGLRenderer, type WebGLRenderTarget } from 'three'
import type { ScreenRect } from '#core'

/**
 * Narrows what a renderer draws to, on its canvas or in its render target, and puts that back. It writes the settings that
 * three.js goes back to after a shadow map or a pass for glass, and not just WebGL's own.
 */
export class DrawArea {
  #target: WebGLRenderTarget | null = null
  /** The whole picture, in the pixels of the canvas or target. */
  readonly #picture = new Vector4()
  readonly #viewport = new Vector4()
  readonly #scissor = new Vector4()
  #scissorTest = false
  readonly #part = new Vector4()

  /** Takes what the renderer is set to draw to as the whole picture. */
  save(renderer: WebGLRenderer): void {
    const target = renderer.getRenderTarget()
    this.#target = target
    renderer.getCurrentViewport(this.#picture)
    this.#viewport.copy(target?.viewport ?? renderer.getViewport(this.#part))
    this.#scissor.copy(target?.scissor ?? renderer.getScissor(this.#part))
    this.#scissorTest = target?.scissorTest ?? renderer.getScissorTest()
  }

  /** With `clips`, clearing is limited to that part too. */
  narrow(renderer: WebGLRenderer, { x, y, width, height }: ScreenRect, clips: boolean): void {
    const picture = this.#picture
    // Edges are rounded, and not sizes, so that neighbours leave no gap.
    const left = Math.round(x * picture.width)
    const right = Math.round((x + width) * picture.width)
    const bottom = Math.round((1 - y - height) * picture.height)
    const top = Math.round((1 - y) * picture.height)
    const part = this.#part.set(picture.x + left, picture.y + bottom, right - left, top - bottom)
    if (!this.#target) part.divideScalar(renderer.getPixelRatio())
    this.#write(renderer, part, clips ? part : this.#scissor, clips || this.#scissorTest)
  }

  restore(renderer: WebGLRenderer): void {
    this.#write(renderer, this.#viewport, this.#scissor, this.#scissorTest)
  }

  #write(renderer: WebGLRenderer, viewport: Vector4, scissor: Vector4, scissorTest: boolean): void {
    const target = this.#target
    if (target) {
      target.viewport.copy(viewport)
      target.scissor.copy(scissor)
      target.scissorTest = scissorTest
      renderer.setRenderTarget(
        renderer.getRenderTarget(),
        renderer.getActiveCubeFace(),
        renderer.getActiveMipmapLevel(),
      )
    } else {
      renderer.setViewport(viewport)
      renderer.setScissor(scissor)
      renderer.setScissorTest(scissorTest)
    }
  }
}
