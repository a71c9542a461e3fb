import * as THREE from 'three'
import { FullScreenTriangle } from './full-screen-triangle.js'
import { CAPTURE_FRAGMENT, FACE_VERTEX, PREFILTER_FRAGMENT, type SkyKind } from './sky-shaders.js'

/** How finely a sky is prefiltered. */
export interface SkyDetail {
  /** The side of a face at the sharpest level, in pixels. */
  readonly size: number
  /** How many samples each pixel takes, by mip level. The levels go from roughness 0 to 1. */
  readonly samples: readonly number[]
}

/** Quick enough for a sky whose colours change. */
export const COARSE: SkyDetail = { size: 128, samples: [1, 12, 32, 64, 128] }
/** For a photograph, which polished metal shows sharply. It takes three times as long. */
export const FINE: SkyDetail = { size: 256, samples: [1, 8, 16, 32, 64, 128] }

/** Whether half floats can be drawn to, which making their mipmaps needs too. WebGL 2 does not promise it. */
export function drawsFloats({ extensions }: THREE.WebGLRenderer): boolean {
  return extensions.has('EXT_color_buffer_float') || extensions.has('EXT_color_buffer_half_float')
}

function cubeTarget(
  renderer: THREE.WebGLRenderer,
  size: number,
  generateMipmaps: boolean,
): THREE.WebGLCubeRenderTarget {
  return new THREE.WebGLCubeRenderTarget(size, {
    // Without floats it stores bytes. Those are in sRGB, whose steps near black are fine enough.
    ...(drawsFloats(renderer) ? { type: THREE.HalfFloatType } : { colorSpace: THREE.SRGBColorSpace }),
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps,
    depthBuffer: false,
  })
}

/**
 * A sky, prefiltered for `scene.environment`. three's own generator takes about fifty times the samples, which stalls
 * a software renderer for seconds and rules out a sky whose colours change.
 */
export class SkyLight {
  readonly #sharp: THREE.WebGLCubeRenderTarget
  readonly #filtered: THREE.WebGLCubeRenderTarget
  readonly #face = { value: 0 }
  readonly #roughness = { value: 0 }
  readonly #samples = { value: 1 }
  readonly #capture: FullScreenTriangle
  readonly #prefilter: FullScreenTriangle
  readonly #camera = new THREE.OrthographicCamera()

  /** `skyUniforms` are those that the backdrop draws with. */
  constructor(
    private readonly renderer: THREE.WebGLRenderer,
    skyUniforms: Record<string, THREE.IUniform>,
    readonly detail: SkyDetail,
  ) {
    const { size, samples } = detail
    this.#sharp = cubeTarget(renderer, size, true)
    this.#filtered = cubeTarget(renderer, size, false)
    const mipmaps = samples.map((_, level) => ({ width: size >> level, height: size >> level }))
    Object.assign(this.texture, { mipmaps, isPMREMTexture: true })
    this.#capture = new FullScreenTriangle(FACE_VERTEX, CAPTURE_FRAGMENT, { ...skyUniforms, face: this.#face })
    this.#prefilter = new FullScreenTriangle(FACE_VERTEX, PREFILTER_FRAGMENT, {
      face: this.#face,
      roughness: this.#roughness,
      samples: this.#samples,
      sharp: { value: this.#sharp.texture },
      texelCount: { value: 6 * size * size },
    })
  }

  get texture(): THREE.Texture {
    return this.#filtered.texture
  }

  /** The level at which three's materials look for a roughness. */
  levelOf(roughness: number): number {
    return (this.detail.samples.length - 1) * roughness * (2 - roughness)
  }

  /** Fills the texture anew, and leaves the renderer as it was. */
  bake(kind: SkyKind): void {
    const { renderer } = this
    const { samples } = this.detail
    const previousTarget = renderer.getRenderTarget()
    const previousFace = renderer.getActiveCubeFace()
    const previousLevel = renderer.getActiveMipmapLevel()
    const wasInXr = renderer.xr.enabled
    renderer.xr.enabled = false
    this.#capture.setKind(kind)
    this.#renderCube(this.#capture, this.#sharp, 0)
    for (let level = 0; level < samples.length; level++) {
      this.#roughness.value = 1 - Math.sqrt(1 - level / (samples.length - 1))
      this.#samples.value = samples[level]
      this.#renderCube(this.#prefilter, this.#filtered, level)
    }
    renderer.xr.enabled = wasInXr
    renderer.setRenderTarget(previousTarget, previousFace, previousLevel)
  }

  dispose(): void {
    this.#sharp.dispose()
    this.#filtered.dispose()
    this.#capture.dispose()
    this.#prefilter.dispose()
  }

  #renderCube(triangle: FullScreenTriangle, target: THREE.WebGLCubeRenderTarget, level: number): void {
    const side = this.detail.size >> level
    target.viewport.set(0, 0, side, side)
    for (let face = 0; face < 6; face++) {
      this.#face.value = face
      this.renderer.setRenderTarget(target, face, level)
      this.renderer.render(triangle, this.#camera)
    }
  }
}
