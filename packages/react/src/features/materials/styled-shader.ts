import { MAIN } from '../../engine.js'
import type { Shader } from '../../render/materials/posed-material.js'
import type { Amounts } from './style.js'

// The same at every vertex, but not `flat`, which is slow on Metal and Direct3D.
const VARYINGS = 'varying vec4 vGlow;\nvarying vec3 vFinish;'

const PASS_ON = /* glsl */ `
attribute vec4 instanceGlow;
attribute vec3 instanceFinish;
${VARYINGS}
$&
  vGlow = instanceGlow;
  vFinish = instanceFinish;`

// After the cut-out, which a fade must not widen.
const FADE = /* glsl */ `$&
  if (vGlow.a <= 0.0) discard;
  diffuseColor.a = isSolid ? 1.0 : diffuseColor.a * vGlow.a;`

const ROUGHNESS = 'float roughness = vFinish.x < 0.0 ? roughness : vFinish.x;\n$&'
const METALNESS = 'float metalness = vFinish.y < 0.0 ? metalness : vFinish.y;\n$&'
const MAPPED_GLOW = 'totalEmissiveRadiance = vGlow.rgb;\n$&'
const ADDED_GLOW = '$&\ntotalEmissiveRadiance = totalEmissiveRadiance * vFinish.z + vGlow.rgb;'

interface Options {
  /** Without them, they are read from the instance. */
  readonly amounts: Amounts | undefined
  /** Whether the emissive map is the style's, and so shapes its glow. */
  readonly mapsGlow: boolean
  readonly isSolid: boolean
}

/** Makes one of three's mesh shaders take glow, opacity, roughness and metalness from `Amounts`. */
export function addAmounts(shader: Shader, { amounts, mapsGlow, isSolid }: Options): void {
  shader.uniforms['isSolid'] = { value: isSolid }
  if (amounts) {
    shader.uniforms['vGlow'] = { value: amounts.glow }
    shader.uniforms['vFinish'] = { value: amounts.finish }
  } else {
    shader.vertexShader = shader.vertexShader.replace(MAIN, PASS_ON)
  }
  const declarations = amounts ? VARYINGS.replaceAll('varying', 'uniform') : VARYINGS
  const isLit = shader.fragmentShader.includes('<emissivemap_fragment>')
  shader.fragmentShader = shader.fragmentShader
    .replace(MAIN, `uniform bool isSolid;\n${declarations}\n$&`)
    .replace('#include <alphatest_fragment>', FADE)
    .replace('#include <roughnessmap_fragment>', ROUGHNESS)
    .replace('#include <metalnessmap_fragment>', METALNESS)
    .replace('#include <emissivemap_fragment>', mapsGlow ? MAPPED_GLOW : ADDED_GLOW)
    .replace('#include <opaque_fragment>', isLit || mapsGlow ? '$&' : 'outgoingLight += vGlow.rgb;\n$&')
}
