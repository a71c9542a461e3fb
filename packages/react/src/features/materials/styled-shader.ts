import { Vector3, type WebGLProgramParametersWithUniforms } from 'three'
import { addToShader } from '../../engine.js'
import type { SurfaceValues } from './style.js'

// These are the same at every vertex, but are not declared `flat`, which is slow on Metal and Direct3D.
const VARYINGS = 'varying vec4 vGlow;\nvarying vec3 vFinish;'

const FROM_INSTANCE = {
  declarations: `attribute vec4 instanceGlow;\n${VARYINGS}`,
  mainStart: 'vGlow = instanceGlow;\nvFinish = instanceFinish.xyz;',
}

// Each text below replaces a chunk of three.js's fragment shader, and `$&` in it stands for that chunk.

/** Opacity is applied after the alpha test, so that a fade does not widen what is cut out. */
const FADE = /* glsl */ `$&
  if (vGlow.a <= 0.0) discard;
  diffuseColor.a = isSolid ? 1.0 : diffuseColor.a * vGlow.a;`

const ROUGHNESS = 'float roughness = vFinish.x < 0.0 ? roughness : vFinish.x;\n$&'
const METALNESS = 'float metalness = vFinish.y < 0.0 ? metalness : vFinish.y;\n$&'
const MAPPED_GLOW = 'totalEmissiveRadiance = vGlow.rgb;\n$&'
const ADDED_GLOW = '$&\ntotalEmissiveRadiance = totalEmissiveRadiance * vFinish.z + vGlow.rgb;'

const FINISH_ATTRIBUTE = 'attribute vec4 instanceFinish;'

/** Declares the attribute `instanceFinish` in a vertex shader, unless that was done before. */
export function withFinishAttribute(source: string): string {
  return source.includes(FINISH_ATTRIBUTE) ? source : addToShader(source, { declarations: FINISH_ATTRIBUTE })
}

interface Options {
  /** For a mesh that is drawn alone. Without them, the shader reads the attributes of each instance. */
  readonly values: SurfaceValues | undefined
  /** Whether the style has an emissive map, which then multiplies its glow. */
  readonly hasGlowMap: boolean
  readonly isSolid: boolean
}

/** Makes one of three.js's mesh shaders take glow, opacity, roughness and metalness from `SurfaceValues`. */
export function addSurfaceValues(
  shader: WebGLProgramParametersWithUniforms,
  { values, hasGlowMap, isSolid }: Options,
): void {
  shader.uniforms.isSolid = { value: isSolid }
  if (values) {
    shader.uniforms.vGlow = { value: values.glow }
    shader.uniforms.vFinish = { value: new Vector3().copy(values.finish) }
  } else {
    shader.vertexShader = withFinishAttribute(addToShader(shader.vertexShader, FROM_INSTANCE))
  }
  const declarations = values ? VARYINGS.replaceAll('varying', 'uniform') : VARYINGS
  const isLit = shader.fragmentShader.includes('<emissivemap_fragment>')
  shader.fragmentShader = addToShader(shader.fragmentShader, { declarations: `uniform bool isSolid;\n${declarations}` })
    .replace('#include <alphatest_fragment>', FADE)
    .replace('#include <roughnessmap_fragment>', ROUGHNESS)
    .replace('#include <metalnessmap_fragment>', METALNESS)
    .replace('#include <emissivemap_fragment>', hasGlowMap ? MAPPED_GLOW : ADDED_GLOW)
    .replace('#include <opaque_fragment>', isLit || hasGlowMap ? '$&' : 'outgoingLight += vGlow.rgb;\n$&')
}
