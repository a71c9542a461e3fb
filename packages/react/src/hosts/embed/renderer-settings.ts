import { Color, Vector2, Vector4, type WebGLRenderer, type WebGLRenderTarget } from 'three'

const PROPERTIES = [
  'autoClear',
  'autoClearColor',
  'autoClearDepth',
  'autoClearStencil',
  'clippingPlanes',
  'localClippingEnabled',
  'outputColorSpace',
  'sortObjects',
  'toneMapping',
  'toneMappingExposure',
  'transmissionResolutionScale',
]
const SHADOW_PROPERTIES = ['enabled', 'type', 'autoUpdate', 'needsUpdate']

function copyChanged(names: readonly string[], from: object, to: object): void {
  for (let i = 0; i < names.length; i++) {
    const value: unknown = Reflect.get(from, names[i])
    if (Reflect.get(to, names[i]) !== value) Reflect.set(to, names[i], value)
  }
}

/** All that an embed may set on its renderer, kept while another embed uses it. */
export class RendererSettings {
  readonly #properties = {}
  readonly #shadows = {}
  readonly #size = new Vector2()
  readonly #viewport = new Vector4()
  readonly #scissor = new Vector4()
  readonly #clearColor = new Color()
  #clearAlpha = 0
  #pixelRatio = 1
  #hasScissor = false
  #target: WebGLRenderTarget | null = null

  read(renderer: WebGLRenderer): void {
    copyChanged(PROPERTIES, renderer, this.#properties)
    copyChanged(SHADOW_PROPERTIES, renderer.shadowMap, this.#shadows)
    renderer.getSize(this.#size)
    renderer.getViewport(this.#viewport)
    renderer.getScissor(this.#scissor)
    renderer.getClearColor(this.#clearColor)
    this.#clearAlpha = renderer.getClearAlpha()
    this.#pixelRatio = renderer.getPixelRatio()
    this.#hasScissor = renderer.getScissorTest()
    this.#target = renderer.getRenderTarget()
  }

  write(renderer: WebGLRenderer): void {
    copyChanged(PROPERTIES, this.#properties, renderer)
    copyChanged(SHADOW_PROPERTIES, this.#shadows, renderer.shadowMap)
    renderer.setDrawingBufferSize(this.#size.x, this.#size.y, this.#pixelRatio)
    renderer.setViewport(this.#viewport)
    renderer.setScissor(this.#scissor)
    renderer.setScissorTest(this.#hasScissor)
    renderer.setRenderTarget(this.#target)
    renderer.setClearColor(this.#clearColor, this.#clearAlpha)
  }
}
