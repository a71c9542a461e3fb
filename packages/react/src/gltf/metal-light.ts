import type { Material, WebGLProgramParametersWithUniforms } from 'three'

// Metal shows only what it mirrors. With no sky, it mirrors the ambient light and a soft glow round each sun.
const METAL_LIGHT = /* glsl */ `
#include <lights_fragment_end>
#ifndef USE_ENVMAP
  vec3 surroundings = irradiance;
  #if NUM_DIR_LIGHTS > 0
    for (int sun = 0; sun < NUM_DIR_LIGHTS; sun++) {
      float towardsSun = 0.5 + 0.5 * dot(geometryNormal, directionalLights[sun].direction);
      surroundings += directionalLights[sun].color * 0.4 * towardsSun * towardsSun;
    }
  #endif
  reflectedLight.indirectSpecular += surroundings * RECIPROCAL_PI * diffuseColor.rgb * metalnessFactor;
#endif`

function addMetalLight(shader: WebGLProgramParametersWithUniforms): void {
  shader.fragmentShader = shader.fragmentShader.replace('#include <lights_fragment_end>', METAL_LIGHT)
}

/** Keeps a PBR material's metal from being black in a scene with no sky. */
export function lightMetal(material: Material): void {
  if ('isMeshStandardMaterial' in material) material.onBeforeCompile = addMetalLight
}

/** three's `clone` leaves out the changes to a shader. */
export function copyOf<Kind extends Material>(material: Kind): Kind {
  // oxlint-disable-next-line typescript/unbound-method -- they become methods of the copy
  const { onBeforeCompile, customProgramCacheKey } = material
  return Object.assign(material.clone(), { onBeforeCompile, customProgramCacheKey })
}
