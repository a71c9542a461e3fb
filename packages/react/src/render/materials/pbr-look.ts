import { Material, type WebGLProgramParametersWithUniforms, type WebGLRenderer } from 'three'
import { addToShader } from './add-to-shader.js'
import { lookCode, lookUniform } from './look.js'
import { studioCode } from './studio.js'

const declarations = (): string => /* glsl */ `
${lookCode()}
#ifndef USE_ENVMAP
  ${studioCode()}

  float studioReflection(vec3 toEye, vec3 normal, float roughness) {
    vec3 ray = normalize(mix(reflect(-toEye, normal), normal, pow4(roughness)));
    return studioRadiance(ray * mat3(viewMatrix), roughness);
  }

  #define SUN_SHARE LOOK_SUN
#else
  #define SUN_SHARE 1.0
#endif

// These wrap three's functions, to add up the light that arrives before shadows are taken from it.
#define getDirectionalLightInfo(source, light) getDirectionalLightInfo(source, light); light.color *= SUN_SHARE; arriving += light.color
#define getSunLightInfo(source, light) getSunLightInfo(source, light); light.color *= SUN_SHARE; arriving += light.color
#define getPointLightInfo(source, at, light) getPointLightInfo(source, at, light); arriving += light.color
#define getSpotLightInfo(source, at, light) getSpotLightInfo(source, at, light); arriving += light.color`

// Metal shows only what it reflects. With no sky that is the studio, in the colour and strength of the light that is there:
// the ambient light, which three has put into `radiance`, and what the surroundings would bounce of the lamps' light.
const STUDIO_LIGHT = /* glsl */ `
#ifndef USE_ENVMAP
  vec3 studioLevel = radiance + LOOK_STUDIO + 0.2 * RECIPROCAL_PI * arriving;
  irradiance += PI * LOOK_STUDIO * studioDiffuse(geometryNormal * mat3(viewMatrix));
  radiance = studioLevel * studioReflection(geometryViewDir, radianceNormal, material.roughness);
  #ifdef USE_CLEARCOAT
    clearcoatRadiance = studioLevel * studioReflection(geometryViewDir, geometryClearcoatNormal, material.clearcoatRoughness);
  #endif
#endif
$&`

// The neutral curve takes up to 0.04 off every colour, which is what a surface reflects of white surroundings. Dim ones
// have added less than that, so the rest is given beforehand. Otherwise all that is dark would go black.
const TONE_MAP = /* glsl */ `
#ifndef TONE_MAPPING
  if (LOOK_CURVE == 0 && LOOK_EXPOSURE > 0.0) {
    vec3 reflected = max(gl_FragColor.rgb - totalEmissiveRadiance, 0.0) * LOOK_EXPOSURE;
    float least = min(reflected.r, min(reflected.g, reflected.b));
    float lost = least < 0.04 ? 0.4 * sqrt(least) - least : 0.04;
    float dimness = saturate(1.0 - max3(irradiance + 0.2 * arriving) * RECIPROCAL_PI);
    if (LOOK_STUDIO == 0.0) gl_FragColor.rgb += lost * dimness / LOOK_EXPOSURE;
  }
#endif
gl_FragColor.rgb = applyLook(gl_FragColor.rgb);
$&`

function patchShader(this: Material, shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void {
  if (shader.fragmentShader.includes('applyLook')) return
  shader.uniforms.look = lookUniform(renderer, this)
  shader.fragmentShader = addToShader(shader.fragmentShader, {
    declarations: declarations(),
    mainStart: 'vec3 arriving = vec3(0.0);',
  })
    .replace('#include <lights_fragment_end>', STUDIO_LIGHT)
    .replace('#include <tonemapping_fragment>', TONE_MAP)
}

/** The hooks that `addPbrLook` has set, which may be copied from one material to another. */
const hooks = /* @__PURE__ */ new WeakSet<object>()

/**
 * Gives a `MeshStandardMaterial` or `MeshPhysicalMaterial` the studio's light and the view's tone mapping, after whatever
 * its `onBeforeCompile` does. A material of any other kind, or one that has them, is left as it is.
 */
export function addPbrLook(material: Material): void {
  // oxlint-disable-next-line typescript/unbound-method -- they are called on a material below
  const { onBeforeCompile, customProgramCacheKey } = material
  if (!('isMeshStandardMaterial' in material) || hooks.has(onBeforeCompile)) return
  let hook = patchShader
  if (onBeforeCompile !== Material.prototype.onBeforeCompile) {
    hook = function (shader, renderer) {
      onBeforeCompile.call(this, shader, renderer)
      patchShader.call(this, shader, renderer)
    }
  }
  if (hook !== patchShader || customProgramCacheKey !== Material.prototype.customProgramCacheKey) {
    // By default three.js tells shaders apart by the text of the hook, which is now the same for all.
    const key = `playset/look ${String(onBeforeCompile)}`
    material.customProgramCacheKey = function () {
      return key + customProgramCacheKey.call(this)
    }
  }
  hooks.add(hook)
  material.onBeforeCompile = hook
  material.needsUpdate = true
}
