import { applyProps, type CanvasProps, type Renderer } from '@react-three/fiber'
import { WebGLRenderer, type WebGLRendererParameters } from 'three'

type RendererOption = CanvasProps['gl']

/** Whether the `gl` prop is a renderer or makes one, as against settings for ours. */
export function isRendererSupplied(gl: RendererOption): boolean {
  return typeof gl === 'function' || (gl !== undefined && 'render' in gl)
}

/** The least that fiber takes for a renderer. It draws nothing. */
export function headlessRenderer(domElement: unknown): Renderer {
  const nothing = (): void => {}
  return { render: nothing, setSize: nothing, setPixelRatio: nothing, domElement } as Renderer
}

/** Whether it only holds the place of a renderer that the browser refused, until the fallback shows. */
export function isStandIn(renderer: Renderer): boolean {
  return 'isStandIn' in renderer
}

/** A `gl` prop that asks for the context itself, because three would log an error and throw where there is none. */
export function rendererOrStandIn(gl: RendererOption, onRefused: () => void): RendererOption {
  if (isRendererSupplied(gl)) return gl
  const settings = gl as WebGLRendererParameters | undefined
  return (defaults) => {
    const parameters = { ...defaults, ...settings } as WebGLRendererParameters
    const canvas = parameters.canvas as HTMLCanvasElement
    const context = canvas.getContext('webgl2', { stencil: false, ...parameters, alpha: true })
    if (context) return applyProps(new WebGLRenderer(parameters), { ...settings })
    onRefused()
    return Object.assign(headlessRenderer(undefined), { isStandIn: true })
  }
}
