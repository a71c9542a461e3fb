import { ADDITIVE, BILLBOARD, EMISSIVE_SHIFT, NORMAL_SHIFT, SMOOTH, TILED, UNLIT } from './sprite-layout.js'
import { VARYINGS } from './sprite-vertex-shader.js'

/** Finds the part of the frame that a point of the sprite shows, through its size, borders, tiling, trim and rotation. */
const FRAME_FIT = /* glsl */ `
vec2 spriteSize;
// How far the next pixel on screen is across the sprite, to the right and up.
vec2 pointDx;
vec2 pointDy;

// Gives the texel, how many texels a pixel on screen spans, and 1 unless the frame has been trimmed there.
vec4 fittedTexel(vec2 point) {
  vec2 low = vBorders.xy;
  vec2 high = vBorders.zw;
  vec2 fit = clamp(spriteSize / max(low + high, 1e-6), 1e-6, 1.0);
  vec2 inner = max(vSizes.zw - low - high, 0.01);
  vec2 middle = (point - low * fit) * vMiddle.xy + vMiddle.zw;
  // The margins here are for the nudge in crispTexel, which must carry no pixel over a seam.
  if ((vStyle.x & ${TILED}) != 0) middle = mod(middle + 0.002, inner) - 0.002;
  bvec2 isLow = lessThan(point, low * fit);
  bvec2 isHigh = greaterThan(point, spriteSize - high * fit);
  vec2 inFrame = mix(low + clamp(middle, vec2(0.003), inner - 0.003), point / fit, isLow);
  inFrame = mix(inFrame, vSizes.zw - (spriteSize - point) / fit, isHigh) - vTrim.xy;
  vec2 slope = mix(mix(vMiddle.xy, 1.0 / fit, isLow), 1.0 / fit, isHigh);
  bool isRotated = vTrim.z > 0.0;
  vec2 stored = isRotated ? vRegion.wz : vRegion.zw;
  bool isStored = all(greaterThanEqual(inFrame, vec2(-0.002))) && all(lessThanEqual(inFrame, stored + 0.002));
  vec2 texel = vRegion.xy + (isRotated ? vec2(stored.y - inFrame.y, inFrame.x) : inFrame);
  return vec4(texel, max(length(pointDx * slope), length(pointDy * slope)), isStored);
}

vec4 tintedColor(vec4 fitted) {
  return sRGBTransferEOTF(slotTexel(vStyle.x & 7, fitted.xyz) * vTint * vec4(1.0, 1.0, 1.0, fitted.w));
}

// For the game's own code: the linear, tinted colour at any \`uv\`, which is clear outside the sprite.
vec4 spriteColor(vec2 uv) {
  if (any(lessThan(uv, vec2(0.0))) || any(greaterThan(uv, vec2(1.0)))) return vec4(0.0);
  return tintedColor(fittedTexel(vec2(uv.x, 1.0 - uv.y) * spriteSize));
}
`

const FULL_COLOR = /* glsl */ `
  spriteSize = vSizes.xy;
  pointDx = dFdx(vPoint.xy);
  pointDy = dFdy(vPoint.xy);
  // With several samples to a pixel, its centre can lie outside the quad.
  vec2 point = clamp(vPoint.xy, vec2(0.0), spriteSize);
  vec4 fitted = fittedTexel(point);
  vec4 color = tintedColor(fitted);
  vec3 emissive = vEmissive;
  #ifdef EMISSIVE_MAPS
    int emissiveSlot = ((vStyle.x >> ${EMISSIVE_SHIFT}) & 15) - 1;
    if (emissiveSlot >= 0) {
      vec4 glow = sRGBTransferEOTF(slotTexel(emissiveSlot, fitted.xyz));
      emissive *= glow.rgb * glow.a;
    }
  #endif
  #ifdef CUSTOM
    vec2 uv = vec2(point.x, spriteSize.y - point.y) / spriteSize;
    customFragment(vStyle.y, color, emissive, uv, vec3(vPoint.zw, 0.0), vWorld, normalize(cross(vRight, vUp)));
  #endif
  if (color.a <= 0.0) discard;
  #ifdef LIT
    if ((vStyle.x & ${UNLIT}) == 0) {
      int normalSlot = ((vStyle.x >> ${NORMAL_SHIFT}) & 15) - 1;
      vec3 bump = normalSlot < 0 ? vec3(0.0, 0.0, 1.0) : flatBump(slotTexel(normalSlot, fitted.xyz), vTrim.w);
      color.rgb *= flatLight(vWorld, vRight, vUp, bump, (vStyle.x & ${BILLBOARD}) != 0);
    }
  #endif
  color = sRGBTransferOETF(clamp(color + vec4(emissive, 0.0), 0.0, 1.0));
`

/** The fragment shader of a draw call that reads this many textures. `lights` is the `glsl` of its lights, or ''. */
export function fragmentShaderOf(slots: number, lights: string): string {
  const reads = Array.from({ length: slots }, (_, i) => `if (slot == ${i}) color = imageTexel(spriteImages[${i}], at);`)
  return /* glsl */ `
uniform sampler2D spriteImages[${slots}];
${VARYINGS}
#include <logdepthbuf_pars_fragment>
${lights}

// \`at\` is the texel, and how many texels a pixel on screen spans.
vec4 imageTexel(sampler2D image, vec3 at) {
  if ((vStyle.x & ${SMOOTH}) != 0) return smoothTexel(image, at.xy, vRegion, at.z);
  return crispTexel(image, at.xy, vRegion);
}

vec4 slotTexel(int slot, vec3 at) {
  vec4 color = vec4(0.0);
  ${reads.join('\n  ')}
  return color;
}

#ifdef FULL
${FRAME_FIT}
#endif

void main() {
  #ifdef FULL
    ${FULL_COLOR}
  #else
    vec4 color = slotTexel(vStyle.x & 7, vec3(vTexel, max(length(dFdx(vTexel)), length(dFdy(vTexel))))) * vTint;
  #endif
  color = flatOutput(vec4(mix(color.rgb, vFlash.rgb, vFlash.a), color.a));
  // Premultiplied, so that an additive sprite is one that covers nothing, and shares a draw call with normal ones.
  gl_FragColor = vec4(color.rgb * color.a, (vStyle.x & ${ADDITIVE}) != 0 ? 0.0 : color.a);
  #include <logdepthbuf_fragment>
}`
}
