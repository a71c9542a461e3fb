import { WebGLRenderer } from 'three'
import { SharedCache, type Shared } from '#core'
import { RendererSettings } from './renderer-settings.js'

const ATTRIBUTES = { alpha: true, antialias: true, stencil: false } as const

/** The one renderer of a page. Its canvas is never shown: each view copies its picture from the bottom left corner. */
export class SharedRenderer {
  /** Missing where the browser gives no WebGL 2. */
  readonly renderer: WebGLRenderer | undefined
  /** The views' own canvases, which hear of a lost or restored context as if it were theirs. */
  readonly canvases = new Set<HTMLCanvasElement>()
  /** What a new view starts with. */
  readonly defaults = new RendererSettings()
  #current: RendererSettings | undefined

  constructor(document: Document) {
    const canvas = document.createElement('canvas')
    canvas.width = canvas.height = 1
    // Asked for here, because three would log an error and throw where there is none.
    const context = canvas.getContext('webgl2', ATTRIBUTES)
    if (!context) return
    growOnly(canvas, 'width')
    growOnly(canvas, 'height')
    // Ahead of three's own listener, which forgets some of the settings.
    canvas.addEventListener('webglcontextrestored', () => this.use(undefined))
    this.renderer = new WebGLRenderer({ canvas, ...ATTRIBUTES })
    this.defaults.read(this.renderer)
    for (const type of ['webglcontextlost', 'webglcontextrestored']) {
      canvas.addEventListener(type, () => this.canvases.forEach((other) => other.dispatchEvent(new Event(type))))
    }
  }

  /** Gives the renderer one view's settings, after putting away the last one's. True if that was another view. */
  use(settings: RendererSettings | undefined): boolean {
    if (settings === this.#current) return false
    this.#current?.read(this.renderer!)
    this.#current = settings
    settings?.write(this.renderer!)
    return true
  }

  dispose(): void {
    this.renderer?.dispose()
    // Else the context counts against the browser's limit until it is collected.
    if (this.renderer?.getContext().isContextLost() === false) this.renderer.forceContextLoss()
  }
}

/**
 * Makes a canvas ignore any size but a larger one. So three can be given each view's true size, on which viewports
 * and point sizes depend, with no new drawing buffer for each.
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

/** The page's renderer, which is made for the first claim and freed after the last. */
export function claimRenderer(document: Document): Shared<SharedRenderer> {
  return renderers.acquire(document, () => new SharedRenderer(document))
}
