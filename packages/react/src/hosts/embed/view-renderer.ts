import { Vector2, type Camera, type Object3D, type WebGLRenderer } from 'three'
import { shareGpuCache } from '../../render/view/gpu-cache.js'
import { RendererSettings } from './renderer-settings.js'
import { claimRenderer } from './shared-renderer.js'

/** The same for every view, so reading them switches no settings. */
const COMMON = /* @__PURE__ */ new Set<PropertyKey>(['xr', 'info', 'capabilities'])

interface ViewRendererOptions {
  /** Whether the poster still covers the view, so that nothing need be drawn. */
  readonly isCovered: () => boolean
  readonly onThrow: (thrown: unknown) => void
}

/**
 * What one view takes for a renderer of its own, drawing on `canvas`. It is the page's shared one, which gets this
 * view's settings whenever it is touched. Gives nothing where there is no WebGL 2.
 */
export function createViewRenderer(
  canvas: HTMLCanvasElement,
  { isCovered, onThrow }: ViewRendererOptions,
): WebGLRenderer | undefined {
  const reference = claimRenderer(canvas.ownerDocument)
  const shared = reference.value
  const { renderer } = shared
  const picture = renderer && canvas.getContext('2d')
  if (!renderer || !picture) {
    reference.release()
    return undefined
  }

  const settings = new RendererSettings()
  const size = new Vector2()
  /** Whether the drawing buffer may hold another view's picture. */
  let isSoiled = true
  let hasPicture = false
  function take(): void {
    if (shared.use(settings)) isSoiled = true
  }
  shared.use(undefined)
  shared.defaults.write(renderer)
  renderer.clippingPlanes = []
  settings.read(renderer)
  shared.canvases.add(canvas)

  function resize(width: number, height: number, ratio: number): void {
    take()
    renderer!.setDrawingBufferSize(width, height, ratio)
    // A picture stays, stretched, until the next is drawn.
    if (!hasPicture) fitCanvas()
  }

  /** Setting a side wipes the picture, even to the size that it has. */
  function fitCanvas(): void {
    renderer!.getDrawingBufferSize(size)
    if (canvas.width !== size.x) canvas.width = size.x
    if (canvas.height !== size.y) canvas.height = size.y
  }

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
      take()
      const target = renderer.getRenderTarget()
      // The content is measured before it is first drawn.
      if (!target && isCovered()) return scene.updateMatrixWorld()
      try {
        if (!target && isSoiled && !renderer.autoClear) renderer.clear()
        renderer.render(scene, camera)
        if (target) return
        isSoiled = false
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
      if (!COMMON.has(name)) take()
      return Reflect.get(renderer, name)
    },
    set(_, name, value) {
      take()
      // A method that one view replaces is replaced for it alone.
      return Reflect.set(typeof value === 'function' ? own : renderer, name, value)
    },
  })
  shareGpuCache(facade, renderer)
  return facade
}
