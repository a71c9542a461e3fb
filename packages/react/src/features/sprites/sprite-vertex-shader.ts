import { FETCH_TEXEL } from '../../engine.js'
import { TABLE_WIDTH, TEXELS_PER_FRAME } from './frame-table.js'
import { ANCHORED, BACK_ONLY, BILLBOARD, EXTRAS_SIZE, FRONT_ONLY, TILED, UPRIGHT } from './sprite-layout.js'

/** What the vertex shader hands to the fragment shader. Lengths are in pixels. */
export const VARYINGS = /* glsl */ `
flat varying vec4 vRegion;
flat varying vec4 vTint;
flat varying vec4 vFlash;
flat varying ivec2 vStyle; // The style, and the entity index.
#ifdef FULL
  varying vec4 vPoint; // From the sprite's top left with Y down, and from its anchor with Y up.
  varying vec3 vWorld;
  flat varying vec4 vSizes; // Of the sprite, and of its untrimmed frame.
  flat varying vec4 vBorders; // Left, top, right and bottom.
  flat varying vec4 vMiddle; // Between the borders: the frame's pixels in each of the sprite's, and where they start.
  flat varying vec4 vTrim; // The top left of the trimmed pixels, whether they are rotated, and the normal scale.
  flat varying vec3 vEmissive;
  flat varying vec3 vRight;
  flat varying vec3 vUp;
#else
  varying vec2 vTexel;
#endif
`

export const VERTEX_SHADER = /* glsl */ `
uniform highp sampler2D frameTable;
uniform highp sampler2D extras;
uniform float lag;
uniform float tick;
attribute vec4 motion; // The position, and the row in the frame table.
attribute vec3 shift;
attribute vec4 turn;
attribute vec2 ratios;
attribute vec4 xAxis; // The X axis, and the anchor's x.
attribute vec4 yAxis; // The Y axis, and the anchor's y.
attribute vec4 paint; // Red + 256 green + 65536 blue, opacity, style, and flipX + 2 flipY + 4 times the row of extras.
${VARYINGS}
vec2 flatUv;
vec2 spriteSize;
#include <common>
#include <logdepthbuf_pars_vertex>
${FETCH_TEXEL}

// An axis as it was \`lag\` of a tick ago, as \`TickPoses.blend\` works it out.
vec3 blendAxis(vec3 axis, float ratio) {
  vec4 part = vec4(turn.xyz * lag, 1.0 + (turn.w - 1.0) * lag);
  vec3 across = cross(part.xyz, axis) * 2.0 / dot(part, part);
  return (axis + part.w * across + cross(part.xyz, across)) * (1.0 + (ratio - 1.0) * lag);
}

vec3 unpackColor(float channels) {
  return vec3((ivec3(channels) >> ivec3(0, 8, 16)) & 255) / 255.0;
}

vec4 frameTexel(int part) {
  int row = int(motion.w);
  return texelFetch(frameTable, ivec2(row % ${TABLE_WIDTH} * ${TEXELS_PER_FRAME} + part, row / ${TABLE_WIDTH}), 0);
}

vec4 extraTexel(int part) {
  return texelAt(extras, (int(paint.w) >> 2) * ${EXTRAS_SIZE / 4} + part);
}

#ifdef FULL
// Sets the varyings that say how the frame fills the sprite, as \`FrameFit\` does. Says whether it is more than stretched.
bool fitFrame(vec2 whole) {
  vec4 borders = extraTexel(1);
  vec4 scroll = extraTexel(2);
  vec4 repeat = extraTexel(3);
  if (borders.x < 0.0) borders = frameTexel(3);
  borders *= min(vec2(1.0), whole / max(borders.xy + borders.zw, 1e-6)).xyxy;
  vec2 inner = max(whole - borders.xy - borders.zw, 0.01);
  vec2 room = max(spriteSize - borders.xy - borders.zw, 1e-6);
  vec2 density = repeat.x == 0.0 ? vec2(1.0) : repeat.xy * inner / room;
  // An offset that the game wraps round is blended the short way.
  vec2 back = repeat.z == tick ? scroll.zw * density : vec2(0.0);
  back -= inner * round(back / inner);
  vSizes = vec4(spriteSize, whole);
  vBorders = borders;
  vMiddle = vec4(density, vec2(-1.0, 1.0) * (mod(scroll.xy * density, inner) + back * lag));
  vTrim.w = repeat.w;
  return (vStyle.x & ${TILED}) != 0 || borders != vec4(0.0);
}
#endif

void main() {
  vRegion = frameTexel(0);
  vec4 whole = frameTexel(1);
  vec4 trim = frameTexel(2);
  vec4 sizing = paint.w < 4.0 ? vec4(-1.0, -1.0, 0.0, 0.0) : extraTexel(0);
  int style = int(paint.z);
  vStyle = ivec2(style, 0);
  vTint = vec4(unpackColor(paint.x), paint.y);
  vFlash = vec4(unpackColor(sizing.z), sizing.w);

  vec2 corner = position.xy;
  bool isRotated = trim.z > 0.0;
  bvec2 isOwnSize = lessThan(sizing.xy, vec2(0.0));
  vec2 stored = isRotated ? vRegion.wz : vRegion.zw;
  spriteSize = mix(sizing.xy, whole.xy, isOwnSize);
  vec2 point = (trim.xy + corner * stored) * mix(sizing.xy / max(whole.xy, 1e-6), vec2(1.0), isOwnSize);
  #ifdef FULL
    if (fitFrame(whole.xy)) point = corner * spriteSize;
    vec4 glow = extraTexel(4);
    vEmissive = glow.rgb;
    vStyle.y = int(glow.w);
    vTrim.xyz = vec3(trim.x, whole.y - trim.y - stored.y, trim.z);
  #else
    vTexel = vRegion.xy + vRegion.zw * (isRotated ? corner.yx : vec2(corner.x, 1.0 - corner.y));
  #endif
  #ifdef CUSTOM
    // The game's code may paint where the frame was trimmed, as an outline does.
    point = corner * spriteSize;
  #endif
  vec2 anchor = (style & ${ANCHORED}) != 0 ? vec2(xAxis.w, yAxis.w) : whole.zw;
  vec2 flips = 1.0 - 2.0 * vec2(int(paint.w) & 1, (int(paint.w) >> 1) & 1);
  vec3 local = vec3((point - anchor * spriteSize) * flips, 0.0);

  vec3 x = mat3(viewMatrix) * blendAxis(xAxis.xyz, ratios.x);
  vec3 y = mat3(viewMatrix) * blendAxis(yAxis.xyz, ratios.y);
  if ((style & ${BILLBOARD}) != 0) {
    vec3 up = (style & ${UPRIGHT}) != 0 ? viewMatrix[1].xyz : vec3(0.0, 1.0, 0.0);
    vec3 right = normalize(cross(up, vec3(0.0, 0.0, 1.0)) + vec3(1e-6, 0.0, 0.0));
    x = right * length(x);
    y = up * length(y);
  }
  vec3 center = motion.xyz + shift * lag;
  vec4 origin = viewMatrix * vec4(center, 1.0);
  vec3 offset = vec3(0.0);
  #ifdef CUSTOM
    flatUv = corner;
    customVertex(vStyle.y, local);
    offset = cross(x, y) / max(length(y), 1e-12) * local.z;
  #endif
  offset += x * local.x + y * local.y;
  gl_Position = projectionMatrix * (origin + vec4(offset, 0.0));
  #ifdef FULL
    vPoint = vec4(point.x, spriteSize.y - point.y, local.xy);
    vWorld = center + offset * mat3(viewMatrix);
    vRight = x * mat3(viewMatrix) * flips.x;
    vUp = y * mat3(viewMatrix) * flips.y;
    bool showsFront = dot(cross(x, y), isOrthographic ? vec3(0.0, 0.0, 1.0) : -origin.xyz) > 0.0;
    if ((style & (showsFront ? ${BACK_ONLY} : ${FRONT_ONLY})) != 0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  #endif
  #include <logdepthbuf_vertex>
}`
