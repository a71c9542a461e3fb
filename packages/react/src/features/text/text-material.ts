import type { FlatBatch, FlatMaterial } from '../../engine.js'
import { RESOLUTIONS, TABLE_WIDTH, TEXELS_PER_PICTURE, type GlyphTable } from './atlas/glyph-table.js'
import { COLORED, HARD_BITMAP, MAX_OUTLINE, MAX_PICTURE_SIDE, SHAPE, SOFT_BITMAP } from './fonts/font.js'

/**
 * The floats of a quad. `pen` is its glyph's place on the baseline, the font size, and the glyph's row. `paint` is
 * red + 256 green + 65536 blue, the opacity, the outline's width in ems, and these flags.
 */
export const QUAD_ATTRIBUTES = { pen: 4, paint: 4 }
export const QUAD_SIZE = 8
export const IS_OUTLINE = 1
export const WANTS_FINE = 2
export const SMOOTH = 4
export const CRISP = 8

/** In ems. How far beyond its ink and outline a quad reaches, for the soft edge of small text. */
const FRINGE = 0.125

const VARYINGS = /* glsl */ `
varying vec2 vTexel;
flat varying vec4 vDistances; // The picture's x, y and layer there, and its width.
flat varying vec4 vColors; // The same, and its height.
flat varying vec4 vColor;
flat varying vec4 vStyle; // The kind, the outline in texels, and whether it is the outline and whether it is crisp.
`

const VERTEX = /* glsl */ `
uniform highp sampler2D glyphTable;
attribute vec4 pen;
attribute vec4 paint;
${VARYINGS}
#include <common>
#include <logdepthbuf_pars_vertex>

ivec2 pictureAt(int number) {
  return ivec2(number % ${TABLE_WIDTH} * ${TEXELS_PER_PICTURE}, number / ${TABLE_WIDTH});
}

void main() {
  int flags = int(paint.w);
  int base = int(pen.w) * ${RESOLUTIONS.length};
  bool isFine = (flags & ${WANTS_FINE}) != 0 && texelFetch(glyphTable, pictureAt(base + 1), 0).w > 0.0;
  ivec2 first = pictureAt(base + int(isFine));
  vec4 picture = texelFetch(glyphTable, first, 0);
  vDistances = texelFetch(glyphTable, first + ivec2(1, 0), 0);
  vColors = texelFetch(glyphTable, first + ivec2(2, 0), 0);
  vColor = vec4(vec3((ivec3(paint.x) >> ivec3(0, 8, 16)) & 255) / 255.0, paint.y);

  int kind = int(picture.w);
  float perEm = max(picture.z, 1.0);
  bool isOutline = (flags & ${IS_OUTLINE}) != 0;
  bool isCrisp = kind >= ${SOFT_BITMAP} && (flags & ${SMOOTH}) == 0 && (kind == ${HARD_BITMAP} || (flags & ${CRISP}) != 0);
  // A crisp outline takes in the texels whose middles are exactly its width away.
  vStyle = vec4(picture.w, paint.z * perEm + (isCrisp ? 0.01 : 0.0), isOutline, isCrisp);

  // The quad leaves out what it does not need of the picture's margin.
  float inset = kind == 0 ? 0.0 : max(0.0, floor((${MAX_OUTLINE} - ${FRINGE} - (isOutline ? paint.z : 0.0)) * perEm));
  vTexel = mix(vec2(inset), vec2(vDistances.w, vColors.w) - inset, vec2(position.x, 1.0 - position.y));
  vec2 local = pen.xy + (picture.xy + vec2(vTexel.x, -vTexel.y) / perEm) * pen.z;
  gl_Position = projectionMatrix * flatModelView() * vec4(local, 0.0, 1.0);
  #include <logdepthbuf_vertex>
}`

const FRAGMENT = /* glsl */ `
uniform highp sampler2DArray glyphDistances;
uniform highp sampler2DArray glyphColors;
${VARYINGS}
#include <logdepthbuf_pars_fragment>

vec4 readAtlas(highp sampler2DArray atlas, vec3 corner, vec2 texel) {
  vec2 inside = clamp(texel, vec2(0.5), vec2(vDistances.w, vColors.w) - 0.5);
  return textureLod(atlas, vec3((corner.xy + inside) / ${MAX_PICTURE_SIDE}.0, corner.z), 0.0);
}

// The colour at a point, multiplied by its alpha. An edge fades over \`blur\` texels.
vec4 shade(vec2 texel, float blur) {
  int kind = int(vStyle.x);
  if (vStyle.w > 0.0) {
    // The nudge settles a pixel that falls exactly between two texels the same way across the whole text.
    texel = floor(texel + 0.002) + 0.5;
    blur = 1e-3;
  }
  float away = readAtlas(glyphDistances, vDistances.xyz, texel).r;
  vec4 fill = kind == ${SHAPE} ? vec4(clamp(0.5 - away / blur, 0.0, 1.0)) : readAtlas(glyphColors, vColors.xyz, texel);
  if (vStyle.z == 0.0) return fill * vec4(kind == ${COLORED} ? vec3(1.0) : vColor.rgb, 1.0) * vColor.a;
  // The outline leaves to the fill what that will cover, so that it does not show through a text that fades.
  float whole = clamp(0.5 - (away - vStyle.y) / blur, 0.0, 1.0);
  return vec4(vColor.rgb, 1.0) * vColor.a * max(whole - fill.a, 0.0) / max(1.0 - vColor.a * fill.a, 1e-4);
}

void main() {
  vec2 across = dFdx(vTexel);
  vec2 down = dFdy(vTexel);
  float shrink = max(sqrt(0.5 * (dot(across, across) + dot(down, down))), 1e-4);
  // Small text has strokes that are thinner than a pixel, and one sample would miss them or take them for more.
  int steps = shrink < 1.25 ? 1 : shrink < 4.0 ? 2 : 3;
  float spacing = 1.0 / float(steps);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < steps * steps; i++) {
    vec2 offset = (vec2(i % steps, i / steps) + 0.5) * spacing - 0.5;
    sum += shade(vTexel + across * offset.x + down * offset.y, shrink * spacing);
  }
  if (sum.a == 0.0) discard;
  gl_FragColor = flatOutput(vec4(sum.rgb / sum.a, sum.a * spacing * spacing));
  #include <logdepthbuf_fragment>
}`

/** Draws the glyphs of every font, and their outlines. */
export function createTextMaterial(batch: FlatBatch, { uniform, distances, colors }: GlyphTable): FlatMaterial {
  const uniforms = { glyphTable: uniform, glyphDistances: distances.uniform, glyphColors: colors.uniform }
  const material = batch.createMaterial(VERTEX, FRAGMENT, uniforms)
  material.onBeforeRender = (renderer) => {
    distances.prepareFor(renderer)
    colors.prepareFor(renderer)
  }
  return material
}
