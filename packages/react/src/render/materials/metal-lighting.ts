import type { Material, WebGLProgramParametersWithUniforms } from 'three'

// Metal has no diffuse colour, and shows only what it reflects. With no sky three.js lets it reflect the ambient light,
// and this adds a soft glow round each directional light. three.js lists those with shadows in `sunLights`.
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

function patchShader(shader: WebGLProgramParametersWithUniforms): void {
  shader.fragmentShader = shader.fragmentShader.replace('#include <lights_fragment_end>', metalLight())
}

/**
 * Keeps the metal of a `MeshStandardMaterial` from being black in a scene with no sky. It sets the material's
 * `onBeforeCompile`, so call it before you wrap that. A material of any other kind is left as it is.
 */
export function addMetalLighting(material: Material): void {
  if ('isMeshStandardMaterial' in material) material.onBeforeCompile = patchShader
}
