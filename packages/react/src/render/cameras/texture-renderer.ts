import * as THREE from 'three'
import { cameraPictureOf } from '../images/camera-picture.js'
import type { ViewInternals } from '../view/view-internals.js'
import { renderView } from './render-view.js'

const SAMPLES = 4

const VERTEX = /* glsl */ `
varying vec2 vUv;

void main() {
  // Images are stored top row first.
  vUv = vec2(uv.x, 1.0 - uv.y);
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`

const FRAGMENT = /* glsl */ `
uniform sampler2D picture;
uniform bool isOpaque;
uniform bool mustEncode;
varying vec2 vUv;

void main() {
  vec4 color = texture(picture, vUv);
  // Blending has multiplied the colours by their alpha, which those of an image are not.
  color = isOpaque ? vec4(color.rgb, 1.0) : vec4(color.rgb / max(color.a, 1e-4), color.a);
  gl_FragColor = mustEncode ? sRGBTransferOETF(color) : color;
}`

/**
 * Renders the views that draw into textures. Each is rendered once, and then copied into the textures that show it, in the
 * form of a loaded image. So a camera can see a monitor that shows its own last picture.
 */
export class TextureRenderer {
  readonly #targets = new Map<ViewInternals, THREE.WebGLRenderTarget>()
  readonly #uniforms = {
    picture: { value: null as THREE.Texture | null },
    isOpaque: { value: true },
    mustEncode: { value: false },
  }
  readonly #copier = new THREE.Mesh(
    new THREE.PlaneGeometry(2, 2),
    new THREE.ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: this.#uniforms,
      blending: THREE.NoBlending,
      depthTest: false,
    }),
  )
  readonly #camera = new THREE.OrthographicCamera()
  readonly #clearColor = new THREE.Color()

  constructor() {
    this.#copier.frustumCulled = false
  }

  render(renderer: THREE.WebGLRenderer, views: readonly ViewInternals[], host: THREE.Scene): void {
    for (const [view, target] of this.#targets) {
      if (views.includes(view) && view.settings.texture) continue
      target.dispose()
      this.#targets.delete(view)
    }
    for (let i = 1; i < views.length; i++) if (views[i].settings.texture) this.#renderOne(renderer, views[i], host)
  }

  dispose(): void {
    for (const target of this.#targets.values()) target.dispose()
    this.#copier.geometry.dispose()
    this.#copier.material.dispose()
  }

  #renderOne(renderer: THREE.WebGLRenderer, view: ViewInternals, host: THREE.Scene): void {
    const { texture, background } = view.settings
    const { copies } = cameraPictureOf(view, texture)
    // Nothing shows it.
    if (copies.size === 0) return
    const before = renderer.getRenderTarget()
    const face = renderer.getActiveCubeFace()
    const level = renderer.getActiveMipmapLevel()
    const clearAlpha = renderer.getClearAlpha()
    const isXr = renderer.xr.enabled
    const target = this.#targetOf(view)
    renderer.getClearColor(this.#clearColor)
    // In a headset three.js would render with the headset's camera.
    renderer.xr.enabled = false
    try {
      renderer.setRenderTarget(target)
      if (background) renderer.setClearColor(0, 0)
      renderView(renderer, view, host, true)
      this.#uniforms.picture.value = target.texture
      this.#uniforms.isOpaque.value = (background?.opacity ?? 1) === 1
      for (const copy of copies) {
        // The GPU itself encodes what is written to an sRGB texture.
        this.#uniforms.mustEncode.value = copy.texture.colorSpace !== THREE.SRGBColorSpace
        renderer.setRenderTarget(copy)
        renderer.render(this.#copier, this.#camera)
      }
    } finally {
      renderer.xr.enabled = isXr
      renderer.setRenderTarget(before, face, level)
      renderer.setClearColor(this.#clearColor, clearAlpha)
    }
  }

  #targetOf(view: ViewInternals): THREE.WebGLRenderTarget {
    const { width, height } = view.size
    const target =
      this.#targets.get(view) ??
      new THREE.WebGLRenderTarget(width, height, { samples: SAMPLES, colorSpace: THREE.SRGBColorSpace })
    this.#targets.set(view, target)
    target.setSize(width, height)
    return target
  }
}
