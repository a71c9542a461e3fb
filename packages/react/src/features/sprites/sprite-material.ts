import type { IUniform, Texture } from 'three'
import { FlatMaterial } from '../../engine.js'
import { TABLE_WIDTH, TEXELS_PER_FRAME } from './frame-table.js'
import { ANCHORED, BILLBOARD, SMOOTH, TEXTURE_BITS, UPRIGHT } from './sprite-layout.js'

/** How many images one draw call can mix. WebGL 2 promises 16, but each is a branch for every fragment. */
export const MAX_TEXTURES = 8

const VERTEX = /* glsl */ `
uniform highp sampler2D frameTable;
uniform float lag;
attribute vec4 motion; // The position, and the row in the frame table.
attribute vec3 shift;
attribute vec4 turn;
attribute vec2 ratios;
attribute vec4 xAxis; // The X axis, and the anchor's x.
attribute vec4 yAxis; // The Y axis, and the anchor's y.
attribute vec4 paint; // Red + 256 green + 65536 blue, opacity, style, and flipX + 2 flipY.
varying vec2 vTexel;
flat varying vec4 vRegion;
flat varying vec4 vTint;
flat varying int vStyle;
#include <common>
#include <logdepthbuf_pars_vertex>

// An axis as it was \`lag\` of a tick ago, as \`TickPoses.blend\` works it out.
vec3 blendAxis(vec3 axis, float ratio) {
  vec4 part = vec4(turn.xyz * lag, 1.0 + (turn.w - 1.0) * lag);
  vec3 across = cross(part.xyz, axis) * 2.0 / dot(part, part);
  return (axis + part.w * across + cross(part.xyz, across)) * (1.0 + (ratio - 1.0) * lag);
}

void main() {
  int row = int(motion.w);
  ivec2 first = ivec2(row % ${TABLE_WIDTH} * ${TEXELS_PER_FRAME}, row / ${TABLE_WIDTH});
  vRegion = texelFetch(frameTable, first, 0);
  vec4 whole = texelFetch(frameTable, first + ivec2(1, 0), 0);
  vec4 trim = texelFetch(frameTable, first + ivec2(2, 0), 0);
  vStyle = int(paint.z);
  vTint = vec4(vec3((ivec3(paint.x) >> ivec3(0, 8, 16)) & 255) / 255.0, paint.y);

  vec2 corner = position.xy;
  bool isRotated = trim.z > 0.0;
  vTexel = vRegion.xy + vRegion.zw * (isRotated ? corner.yx : vec2(corner.x, 1.0 - corner.y));
  vec2 anchor = (vStyle & ${ANCHORED}) != 0 ? vec2(xAxis.w, yAxis.w) : whole.zw;
  vec2 local = trim.xy + corner * (isRotated ? vRegion.wz : vRegion.zw) - anchor * whole.xy;
  local *= 1.0 - 2.0 * vec2(int(paint.w) & 1, int(paint.w) >> 1);

  vec3 x = mat3(viewMatrix) * blendAxis(xAxis.xyz, ratios.x);
  vec3 y = mat3(viewMatrix) * blendAxis(yAxis.xyz, ratios.y);
  if ((vStyle & ${BILLBOARD}) != 0) {
    vec3 up = (vStyle & ${UPRIGHT}) != 0 ? viewMatrix[1].xyz : vec3(0.0, 1.0, 0.0);
    vec3 right = normalize(cross(up, vec3(0.0, 0.0, 1.0)) + vec3(1e-6, 0.0, 0.0));
    x = right * length(x);
    y = up * length(y);
  }
  vec4 origin = viewMatrix * vec4(motion.xyz + shift * lag, 1.0);
  gl_Position = projectionMatrix * (origin + vec4(x * local.x + y * local.y, 0.0));
  #include <logdepthbuf_vertex>
}`

const fragment = (slots: number): string => /* glsl */ `
uniform sampler2D images[${slots}];
varying vec2 vTexel;
flat varying vec4 vRegion;
flat varying vec4 vTint;
flat varying int vStyle;
#include <logdepthbuf_pars_fragment>

vec4 texelOf(sampler2D image, float shrink) {
  if ((vStyle & ${SMOOTH}) != 0) return smoothTexel(image, vTexel, vRegion, shrink);
  return crispTexel(image, vTexel, vRegion);
}

void main() {
  float shrink = max(length(dFdx(vTexel)), length(dFdy(vTexel)));
  vec4 color;
  ${Array.from({ length: slots }, (_, slot) => `if ((vStyle & ${TEXTURE_BITS}) == ${slot}) color = texelOf(images[${slot}], shrink);`).join('\n')}
  gl_FragColor = flatOutput(color * vTint);
  #include <logdepthbuf_fragment>
}`

/** The uniforms that all the draw calls of a view share. */
export interface SpriteUniforms {
  readonly frameTable: IUniform<Texture | null>
  /** This frame's `FramePoses.lag`. */
  readonly lag: IUniform<number>
}

/** Draws sprites from up to `images.length` images. The list is read at each draw. */
export function spriteMaterial(uniforms: SpriteUniforms, images: (Texture | null)[]): FlatMaterial {
  return new FlatMaterial(VERTEX, fragment(images.length), { ...uniforms, images: { value: images } })
}
