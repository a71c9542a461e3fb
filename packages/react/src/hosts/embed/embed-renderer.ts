import { Vector2, type Camera, type Object3D, type WebGLRenderer } from 'three'
import { shareGpuCache } from '../../render/view/gpu-cache.js'
import { RendererSettings } from './renderer-settings.js'
import { acquireSharedRenderer } from './shared-renderer.js'

/** The renderer's properties that are the same for every embed, so that reading them needs no switch of settings. */
const COMMON = /* @__PURE__ */ new Set<PropertyKey>(['xr', 'info', 'capabilities'])

interface EmbedRendererOptions {
  /** Whether the canvas is to stay as it is, under the poster or with its last picture, so that nothing need be drawn. */
  readonly isCovered: () => boolean
  readonly onThrow: (thrown: unknown) => void
  readonly onNoWebGL: () => void
}

/**
 * Makes a proxy of the page's shared renderer that acts as one embed's own, and shows what it draws on `canvas`. Each
 * use of the proxy first gives the shared renderer this embed's settings. Gives `undefined` where there is no WebGL 2.
 */
export function createEmbedRenderer(
  canvas: HTMLCanvasElement,
  { isCovered, onThrow, onNoWebGL }: EmbedRendererOptions,
): WebGLRenderer | undefined {
  const reference = acquireSharedRenderer(canvas.ownerDocument)
  const shared = reference.value
  const { renderer } = shared
  const picture = renderer && canvas.getContext('2d')
  if (!renderer || !picture) {
    reference.release()
    onNoWebGL()
    return undefined
  }

  const settings = new RendererSettings()
  const size = new Vector2()
  /** Whether the drawing buffer may hold another embed's picture. */
  let hasOtherPicture = true
  let hasPicture = false
  function activate(): void {
    if (shared.use(settings)) hasOtherPicture = true
  }

  // The embed's settings start as a copy of the defaults.
  shared.use(undefined)
  shared.defaults.write(renderer)
  renderer.clippingPlanes = []
  settings.read(renderer)
  shared.canvases.add(canvas)

  function resize(width: number, height: number, ratio: number): void {
    activate()
    renderer!.setDrawingBufferSize(width, height, ratio)
    // A picture stays, stretched, until the next is drawn.
    if (!hasPicture) fitCanvas()
  }

  /** Writes only a side that differs, since any write to one clears the canvas. */
  function fitCanvas(): void {
    renderer!.getDrawingBufferSize(size)
    if (canvas.width !== size.x) canvas.width = size.x
    if (canvas.height !== size.y) canvas.height = size.y
  }

  /** Copies the picture from the shared canvas to the embed's. */
  function present(): void {
    // The last picture stays while the context is lost.
    if (renderer!.getContext().isContextLost()) return
    fitCanvas()
    const { width, height } = canvas
    const source = renderer!.domElement
    hasPicture = width > 0 && height > 0
    if (!hasPicture) return
    picture!.clearRect(0, 0, width, height)
    picture!.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height)
  }

  const own: Partial<WebGLRenderer> = {
    domElement: canvas,
    render(scene: Object3D, camera: Camera) {
      activate()
      const target = renderer.getRenderTarget()
      // Nothing is drawn under the poster, but framing the content needs its matrices.
      if (!target && isCovered()) return scene.updateMatrixWorld()
      try {
        if (!target && hasOtherPicture && !renderer.autoClear) renderer.clear()
        renderer.render(scene, camera)
        if (target) return
        hasOtherPicture = false
        present()
      } catch (thrown) {
        renderer.setRenderTarget(target)
        onThrow(thrown)
      }
    },
    setDrawingBufferSize: resize,
    setSize(width, height, updatesStyle = true) {
      resize(width, height, facade.getPixelRatio())
      if (updatesStyle) Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` })
    },
    setPixelRatio(ratio) {
      const { x, y } = facade.getSize(size)
      resize(x, y, ratio)
    },
    forceContextLoss() {},
    dispose() {
      shared.use(undefined)
      shared.canvases.delete(canvas)
      reference.release()
    },
  }

  const facade: WebGLRenderer = new Proxy(renderer, {
    get(_, name) {
      if (Object.hasOwn(own, name)) return Reflect.get(own, name)
      if (!COMMON.has(name)) activate()
      return Reflect.get(renderer, name)
    },
    set(_, name, value) {
      activate()
      // A method that one embed replaces is replaced for it alone.
      return Reflect.set(typeof value === 'function' ? own : renderer, name, value)
    },
  })
  shareGpuCache(facade, renderer)
  return facade
}
