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
#define getDirectionalLightInfo(source, light) getDirectionalLightInfo(source, light); light.color *= SUN_SHARE; arrivingLight += light.color
#define getSunLightInfo(source, light) getSunLightInfo(source, light); light.color *= SUN_SHARE; arrivingLight += light.color
#define getPointLightInfo(source, at, light) getPointLightInfo(source, at, light); arrivingLight += light.color
#define getSpotLightInfo(source, at, light) getSpotLightInfo(source, at, light); arrivingLight += light.color`

// Metal shows only what it reflects. With no sky that is the studio, in the colour and strength of the light that is there:
// the ambient light, which three has put into `radiance`, and what the surroundings would bounce of the lamps' light.
const STUDIO_LIGHT = /* glsl */ `
#ifndef USE_ENVMAP
  vec3 studioLevel = radiance + LOOK_STUDIO + 0.3 * RECIPROCAL_PI * arrivingLight;
  irradiance += PI * LOOK_STUDIO * studioDiffuse(geometryNormal * mat3(viewMatrix));
  vec3 studioNormal = geometryNormal;
  #ifdef USE_ANISOTROPY
    studioNormal = getAnisotropyBentNormal(geometryViewDir, geometryNormal, material.roughness, material.anisotropyB, material.anisotropy);
  #endif
  radiance = studioLevel * studioReflection(geometryViewDir, studioNormal, material.roughness);
  #ifdef USE_CLEARCOAT
    clearcoatRadiance = studioLevel * studioReflection(geometryViewDir, geometryClearcoatNormal, material.clearcoatRoughness);
  #endif
#endif
$&`

// The neutral curve takes up to 0.04 off every colour, which is what a surface reflects of white surroundings. Dim ones
// have added less than that, so the rest is given beforehand. Otherwise all that is dark would go black.
const TONE_MAP = /* glsl */ `
#ifdef USE_TRANSMISSION
  float glassCover = max(material.transmissionAlpha, saturate(max3(gl_FragColor.rgb)));
  gl_FragColor.rgb /= glassCover;
  gl_FragColor.a *= glassCover / material.transmissionAlpha;
#endif
#ifndef TONE_MAPPING
  if (LOOK_CURVE == 0 && LOOK_EXPOSURE > 0.0) {
    vec3 reflected = max(gl_FragColor.rgb - totalEmissiveRadiance, 0.0) * LOOK_EXPOSURE;
    float least = min(reflected.r, min(reflected.g, reflected.b));
    float lost = least < 0.04 ? 0.4 * sqrt(least) - least : 0.04;
    float dimness = saturate(1.0 - max3(irradiance + 0.2 * arrivingLight) * RECIPROCAL_PI);
    gl_FragColor.rgb += lost * dimness / LOOK_EXPOSURE;
  }
#endif
gl_FragColor.rgb = applyLook(gl_FragColor.rgb);
$&`

// Before a clear background, glass is partly clear and its colour is multiplied by its alpha. That has to be undone for the
// curves, or the page's colour adds up with it to plain white. A highlight that is too bright for its alpha covers more.
const COVER_GLASS = /* glsl */ `$&
#ifdef USE_TRANSMISSION
  gl_FragColor.rgb *= glassCover;
#endif`

function patchShader(material: Material, shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void {
  if (shader.fragmentShader.includes('applyLook')) return
  shader.uniforms.playsetLook = lookUniform(renderer, material)
  shader.fragmentShader = addToShader(shader.fragmentShader, {
    declarations: declarations(),
    mainStart: 'vec3 arrivingLight = vec3(0.0);',
  })
    .replace('#include <lights_fragment_end>', STUDIO_LIGHT)
    .replace('#include <tonemapping_fragment>', TONE_MAP)
    .replace('#include <colorspace_fragment>', COVER_GLASS)
}

type CacheKey = (this: Material) => string

/** The hooks that `addPbrLook` has set, which may be copied from one material to another. */
const hooks = /* @__PURE__ */ new WeakSet<object>()
/** What each key function that it has set was made from. Fiber may replace the hook in each render, and leave the key. */
const originalKeys = /* @__PURE__ */ new WeakMap<CacheKey, CacheKey>()

/** Whether a library guards the hook with a setter, as troika does. A wrapper of such a hook would call itself. */
function isGuarded(object: object | null): boolean {
  if (!object) return false
  const property = Object.getOwnPropertyDescriptor(object, 'onBeforeCompile')
  return property ? !property.writable : isGuarded(Object.getPrototypeOf(object))
}

/**
 * Gives a `MeshStandardMaterial` or `MeshPhysicalMaterial` the studio's light and the view's tone mapping, after whatever
 * its `onBeforeCompile` does. A material of any other kind, or one that has them, is left as it is.
 */
export function addPbrLook(material: Material): void {
  // oxlint-disable-next-line typescript/unbound-method -- they are called on a material below
  const { onBeforeCompile, customProgramCacheKey } = material
  if (!('isMeshStandardMaterial' in material) || hooks.has(onBeforeCompile) || isGuarded(material)) return
  const originalKey = originalKeys.get(customProgramCacheKey) ?? customProgramCacheKey
  // By default three.js tells shaders apart by the text of the hook, which is now the same for all.
  const prefix = `playset/look ${String(onBeforeCompile)}`
  const hasOwnKey = originalKey !== Material.prototype.customProgramCacheKey
  function key(this: Material): string {
    return hasOwnKey ? `playset/look ${originalKey.call(this)}` : prefix
  }
  function hook(this: Material, shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer): void {
    onBeforeCompile.call(this, shader, renderer)
    patchShader(this, shader, renderer)
  }
  hooks.add(hook)
  originalKeys.set(key, originalKey)
  Object.assign(material, { onBeforeCompile: hook, customProgramCacheKey: key, needsUpdate: true })
}
