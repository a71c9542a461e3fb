import { applyProps, type CanvasProps, type Renderer } from '@react-three/fiber'
import { WebGLRenderer, type WebGLRendererParameters } from 'three'

type RendererOption = CanvasProps['gl']

/** Whether the `gl` prop is a renderer or makes one, and not just settings for the default renderer. */
export function isRendererSupplied(gl: RendererOption): boolean {
  return typeof gl === 'function' || 'render' in (gl ?? {})
}

function nothing(): void {}

/** The least that fiber accepts as a renderer. It draws nothing, in a test or until the fallback shows. */
export function standInRenderer(): Renderer {
  return { render: nothing, setSize: nothing, setPixelRatio: nothing } as Renderer
}

export function isStandIn(renderer: Renderer): boolean {
  return renderer.render === nothing
}

/** A `gl` prop that asks for the context itself, because three would log an error and throw where there is none. */
export function rendererOrStandIn(gl: RendererOption, onAnswer: (hasContext: boolean) => void): RendererOption {
  const settings = gl as WebGLRendererParameters | undefined
  return (defaults) => {
    const parameters = { ...defaults, ...settings } as WebGLRendererParameters
    const canvas = parameters.canvas as HTMLCanvasElement
    const context = canvas.getContext('webgl2', { ...parameters, alpha: true })
    onAnswer(context !== null)
    return context ? applyProps(new WebGLRenderer(parameters), { ...settings }) : standInRenderer()
  }
}
