import {
  CustomBlending,
  DstColorFactor,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  ZeroFactor,
} from 'three'
import type { Camera, IUniform, Scene, Texture, WebGLProgramParametersWithUniforms, WebGLRenderer } from 'three'
import { FlatMaterial, type FlatCode, type FlatLights } from '../../engine.js'
import { fragmentShaderOf } from './sprite-fragment-shader.js'
import { BLENDING_BITS, EMISSIVE_MAPS, FULL, MULTIPLY, SCREEN } from './sprite-layout.js'
import { VERTEX_SHADER } from './sprite-vertex-shader.js'

/** How many images one draw call can mix. WebGL 2 promises 16, but each is a branch for every fragment. */
export const MAX_TEXTURES = 8

/** The uniforms that all the draw calls of a view share. */
export interface SpriteUniforms {
  readonly frameTable: IUniform<Texture | null>
  readonly extras: IUniform<Texture>
  readonly tick: IUniform<number>
  /** This frame's `FramePoses.lag`. */
  readonly lag: IUniform<number>
}

/** What one draw call of sprites needs of its material. */
export interface SpriteShading {
  /** The textures to read. The list is read at each draw. */
  readonly images: (Texture | null)[]
  /** As in sprite-layout.ts. */
  readonly kind: number
  readonly code: FlatCode | undefined
  readonly lights: FlatLights | undefined
}

/** Draws sprites. Its shader has only the parts that they need, so plain sprites pay for none of the others. */
export class SpriteMaterial extends FlatMaterial {
  readonly #code: FlatCode | undefined
  readonly #lights: FlatLights | undefined

  constructor(uniforms: SpriteUniforms, { images, kind, code, lights }: SpriteShading) {
    super(VERTEX_SHADER, fragmentShaderOf(images.length, lights?.glsl ?? ''), {
      ...uniforms,
      ...lights?.uniforms,
      spriteImages: { value: images },
    })
    this.#code = code
    this.#lights = lights
    // three.js leaves out those that are false.
    this.defines = {
      FULL: (kind & FULL) !== 0 || lights !== undefined,
      EMISSIVE_MAPS: (kind & EMISSIVE_MAPS) !== 0,
      CUSTOM: code !== undefined,
      LIT: lights !== undefined,
    }
    const blending = kind & BLENDING_BITS
    this.blending = CustomBlending
    this.blendSrc = blending === MULTIPLY ? DstColorFactor : OneFactor
    this.blendDst = blending === SCREEN ? OneMinusSrcColorFactor : OneMinusSrcAlphaFactor
    this.blendSrcAlpha = blending === MULTIPLY ? ZeroFactor : OneFactor
    this.blendDstAlpha = blending === MULTIPLY ? OneFactor : OneMinusSrcAlphaFactor
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void {
    super.onBeforeCompile(shader, renderer)
    this.#code?.patch(shader)
  }

  override customProgramCacheKey(): string {
    return this.#code?.programKey ?? ''
  }

  override onBeforeRender(_renderer: WebGLRenderer, _scene: Scene, camera: Camera): void {
    this.#lights?.prepare(camera)
  }
}
