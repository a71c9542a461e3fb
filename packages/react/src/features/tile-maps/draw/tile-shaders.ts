import { Vector4 } from 'three'
import { ENTRIES_PER_ROW, TEXELS_PER_ENTRY } from './tile-table.js'

// Quads have no attributes: each finds what it shows from its number. They are drawn a little too large, and each
// screen pixel then works out for itself which point of the layer it shows. All quads agree on that point to the last
// bit, so a pixel belongs wholly to one tile of a grid, at any zoom and however many samples it has.

const SHARED = /* glsl */ `
uniform mat3 fromScreen; // From the target's pixels to the layer's.
flat varying vec4 region; // The tile in its sheet: x, y, width, height.
flat varying vec4 toTile; // A mat2 from the layer's pixels to the tile's.
flat varying vec4 placed; // x, y, sheet, opacity
`

/** What every layer's vertex shader starts with. Lengths are the layer's pixels, from its anchor. */
export function vertexShaderOf(main: string): string {
  return /* glsl */ `${SHARED}
#include <common>
#include <logdepthbuf_pars_vertex>
uniform mat4 toClip;
uniform highp sampler2D tileTable;

void drawNothing() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

// Covers \`span\` (left, top, right, bottom) of a tile's own pixels.
void drawQuad(mat2 basis, vec4 span) {
  int index = gl_VertexID % 6;
  // The bits of 22 and 52 are the x and y of the six corners of two triangles.
  vec2 corner = vec2((22 >> index) & 1, (52 >> index) & 1);
  mat2 back = inverse(basis);
  toTile = vec4(back[0], back[1]);
  vec2 point = placed.xy + basis * mix(span.xy, span.zw, corner);
  float w = (toClip * vec4(point, 0.0, 1.0)).w;
  // The size of a screen pixel in the tile's pixels. The quad grows by three quarters of that on each side.
  vec2 pixel = abs(back * (fromScreen[0].xy - point * fromScreen[0].z) * w)
    + abs(back * (fromScreen[1].xy - point * fromScreen[1].z) * w);
  point += basis * ((corner * 2.0 - 1.0) * min(pixel * 0.75 + 0.01, 4.0 * (span.zw - span.xy)));
  gl_Position = toClip * vec4(point, 0.0, 1.0);
  #include <logdepthbuf_vertex>
}

void drawEntry(int entry, vec2 origin) {
  ivec2 at = ivec2(entry % ${ENTRIES_PER_ROW} * ${TEXELS_PER_ENTRY}, entry / ${ENTRIES_PER_ROW});
  region = texelFetch(tileTable, at, 0);
  placed = texelFetch(tileTable, at + ivec2(2, 0), 0) + vec4(origin, 0.0, 0.0);
  if (region.z > 0.0) drawQuad(mat2(texelFetch(tileTable, at + ivec2(1, 0), 0)), vec4(0.0, 0.0, region.zw));
  else drawNothing();
}
${main}`
}

/** The value of the `crop` uniform that cuts nothing off. */
export const noCrop = (): Vector4 => new Vector4(-1e30, -1e30, 1e30, 1e30)

/** Declares `lit`, which gives a tile's colour under the lights. `bumped` lists the sheets that have a normal map. */
function lightingOf(lights: string, bumped: readonly number[]): string {
  const reads = bumped.map(
    (sheet, i) => `if (placed.z == ${sheet}.0) bump = flatBump(read(normals[${i}], texel, shrink), 1.0);`,
  )
  return /* glsl */ `${lights}
uniform mat4 modelMatrix;
${bumped.length > 0 ? `uniform sampler2D normals[${bumped.length}];` : ''}

vec4 lit(vec4 color, vec2 point, vec2 texel, float shrink) {
  if (color.a == 0.0) discard;
  vec3 bump = vec3(0.0, 0.0, 1.0);
  ${reads.join('\n  else ')}
  // The tile's own axes, so that its relief is flipped and turned with it.
  mat2x3 axes = mat2x3(modelMatrix) * inverse(mat2(toTile));
  vec3 light = flatLight((modelMatrix * vec4(point, 0.0, 1.0)).xyz, axes[0], -axes[1], bump, false);
  return sRGBTransferOETF(min(sRGBTransferEOTF(color) * vec4(light, 1.0), 1.0));
}`
}

/** The fragment shader of a layer that reads this many textures. `lights` is the `glsl` of the lights that fall on it. */
export function fragmentShaderOf(sheets: number, lights: string | undefined, bumped: readonly number[]): string {
  const reads = Array.from(
    { length: sheets },
    (_, i) => `if (placed.z == ${i}.0) color = read(sheets[${i}], texel, shrink);`,
  )
  return /* glsl */ `${SHARED}
#include <logdepthbuf_pars_fragment>
uniform sampler2D sheets[${sheets}];
uniform vec4 tint;
uniform vec2 repeats;
uniform vec4 crop; // What shows of the layer: left, top, right, bottom.
uniform bool isSmooth;

vec4 read(sampler2D sheet, vec2 texel, float shrink) {
  if (isSmooth) return smoothTexel(sheet, texel, region, shrink);
  return crispTexel(sheet, floor(texel) + 0.5, region);
}
${lights ? lightingOf(lights, bumped) : ''}

void main() {
  vec3 projected = fromScreen * vec3(gl_FragCoord.xy, 1.0);
  vec2 point = projected.xy / projected.z;
  mat2 back = mat2(toTile);
  float shrink = max(length(back * dFdx(point)), length(back * dFdy(point)));
  // Rounded so that the subtraction is exact, then moved off the lines between texels.
  vec2 inTile = back * (floor(point * 256.0 + 0.5) / 256.0 - placed.xy + 1.0 / 512.0);
  inTile -= repeats * region.zw * floor(inTile / region.zw);
  vec2 isOutside = (1.0 - repeats) * (vec2(lessThan(inTile, vec2(0.0))) + step(region.zw, inTile));
  isOutside += vec2(lessThan(point, crop.xy)) + step(crop.zw, point);
  if (isOutside.x + isOutside.y > 0.0) discard;
  vec2 texel = region.xy + (isSmooth ? inTile : floor(inTile));
  vec4 color = vec4(0.0);
  ${reads.join('\n  else ')}
  color *= tint * vec4(1.0, 1.0, 1.0, placed.w);
  gl_FragColor = flatOutput(${lights ? 'lit(color, point, texel, shrink)' : 'color'});
  #include <logdepthbuf_fragment>
}`
}
