import type { Material, WebGLProgramParametersWithUniforms } from 'three'

// Metal shows only what it mirrors. With no sky, three gives it the ambient light, and this a soft glow round each sun.
// A directional light is one of three's `sunLights` while it casts shadows.
const metalLight = (): string => /* glsl */ `
#include <lights_fragment_end>
#ifndef USE_ENVMAP
  vec3 sunGlow = vec3(0.0);
  ${glowOf('directionalLights', 'NUM_DIR_LIGHTS')}
  ${glowOf('sunLights', 'NUM_SUN_LIGHTS')}
  reflectedLight.indirectSpecular += 0.4 * sunGlow * RECIPROCAL_PI * diffuseColor.rgb * metalnessFactor;
#endif`

function glowOf(lights: string, count: string): string {
  return /* glsl */ `
  #if ${count} > 0
    for (int sun = 0; sun < ${count}; sun++) {
      sunGlow += ${lights}[sun].color * pow2(0.5 + 0.5 * dot(geometryNormal, ${lights}[sun].direction));
    }
  #endif`
}

function addMetalLight(shader: WebGLProgramParametersWithUniforms): void {
  shader.fragmentShader = shader.fragmentShader.replace('#include <lights_fragment_end>', metalLight())
}

/** Keeps a PBR material's metal from being black in a scene with no sky. */
export function lightMetal(material: Material): void {
  if ('isMeshStandardMaterial' in material) material.onBeforeCompile = addMetalLight
}
