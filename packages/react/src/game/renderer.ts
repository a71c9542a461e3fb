import { applyProps, type CanvasProps, type Renderer } from '@react-three/fiber'
import { WebGLRenderer, type WebGLRendererParameters } from 'three'

type RendererOption = CanvasProps['gl']

/** Whether the `gl` prop is a renderer or makes one, as against settings for ours. */
export function isRendererSupplied(gl: RendererOption): boolean {
  return typeof gl === 'function' || (gl !== undefined && 'render' in gl)
}

/** The least that fiber takes for a renderer. It draws nothing. */
export function headlessRenderer(domElement?: unknown): Renderer {
  const nothing = (): void => {}
  return { render: nothing, setSize: nothing, setPixelRatio: nothing, domElement } as Renderer
}

/** Holds the place of a renderer that the browser refused, until the fallback shows. */
export function standInRenderer(): Renderer {
  return Object.assign(headlessRenderer(), { isStandIn: true })
}

export function isStandIn(renderer: Renderer): boolean {
  return 'isStandIn' in renderer
}

/** A `gl` prop that asks for the context itself, because three would log an error and throw where there is none. */
export function rendererOrStandIn(gl: RendererOption, onAnswer: (hasContext: boolean) => void): RendererOption {
  const settings = gl as WebGLRendererParameters | undefined
  return (defaults) => {
    const parameters = { ...defaults, ...settings } as WebGLRendererParameters
    const canvas = parameters.canvas as HTMLCanvasElement
    const context = canvas.getContext('webgl2', { stencil: false, ...parameters, alpha: true })
    onAnswer(!!context)
    return context ? applyProps(new WebGLRenderer(parameters), { ...settings }) : standInRenderer()
  }
}
