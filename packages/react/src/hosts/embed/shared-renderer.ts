import { WebGLRenderer } from 'three'
import { SharedCache, type Shared } from '#core'
import { RendererSettings } from './renderer-settings.js'

const ATTRIBUTES = { alpha: true, antialias: true, stencil: false } as const

/** The one renderer of a page. Its canvas is never shown: each embed copies its picture from the bottom left corner. */
export class SharedRenderer {
  /** Missing where the browser gives no WebGL 2. */
  readonly renderer: WebGLRenderer | undefined
  /** The embeds' own canvases, to which it forwards the events of a lost or restored context. */
  readonly canvases = new Set<HTMLCanvasElement>()
  /** What a new embed starts with. */
  readonly defaults = new RendererSettings()
  #current: RendererSettings | undefined

  constructor(document: Document) {
    const canvas = document.createElement('canvas')
    canvas.width = 1
    canvas.height = 1
    // The context is asked for here, because three would log an error and throw where there is none.
    const context = canvas.getContext('webgl2', ATTRIBUTES)
    if (!context) return
    growOnly(canvas, 'width')
    growOnly(canvas, 'height')
    // Saves the current embed's settings before three's own listener runs, which resets some of them.
    canvas.addEventListener('webglcontextrestored', () => this.use(undefined))
    this.renderer = new WebGLRenderer({ canvas, ...ATTRIBUTES })
    this.defaults.read(this.renderer)
    for (const type of ['webglcontextlost', 'webglcontextrestored']) {
      canvas.addEventListener(type, () => this.canvases.forEach((other) => other.dispatchEvent(new Event(type))))
    }
  }

  /** Gives the renderer one embed's settings, after saving the last one's. Gives whether that was another embed. */
  use(settings: RendererSettings | undefined): boolean {
    if (settings === this.#current) return false
    this.#current?.read(this.renderer!)
    this.#current = settings
    settings?.write(this.renderer!)
    return true
  }

  dispose(): void {
    this.renderer?.dispose()
    // Otherwise the context counts against the browser's limit until it is collected.
    if (this.renderer?.getContext().isContextLost() === false) this.renderer.forceContextLoss()
  }
}

/**
 * Makes a canvas ignore any size but a larger one. three.js needs each embed's true size, for viewports and point sizes,
 * and would otherwise allocate a new drawing buffer at each switch between embeds.
 */
function growOnly(canvas: HTMLCanvasElement, side: 'width' | 'height'): void {
  const native = Object.getPrototypeOf(canvas) as HTMLCanvasElement
  Object.defineProperty(canvas, side, {
    get: () => Reflect.get(native, side, canvas),
    set(pixels: number) {
      if (pixels > canvas[side]) Reflect.set(native, side, pixels, canvas)
    },
  })
}

const renderers = /* @__PURE__ */ new SharedCache<SharedRenderer>()

/** The page's renderer, which is made for the first embed and freed after the last. */
export function acquireSharedRenderer(document: Document): Shared<SharedRenderer> {
  return renderers.acquire(document, () => new SharedRenderer(document))
}
